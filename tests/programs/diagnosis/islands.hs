import Control.Monad
import Data.Array.IO
import System.Environment (getArgs)

towns :: Int
towns = 500000

root :: IOUArray Int Int -> Int -> IO Int
root up a = do
  p <- readArray up a
  if p == a then return a else do
    g <- readArray up p
    writeArray up a g
    root up g

bridge :: IOUArray Int Int -> Int -> Int -> IO Int
bridge up groups i = do
  a <- root up (i * 7919 `mod` towns)
  b <- root up (length (show i) * i * i `mod` 499979)
  when (a /= b) (writeArray up (max a b) (min a b))
  return $! groups - fromEnum (a /= b)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  up <- newListArray (0, towns - 1) [0 ..]
  foldM (bridge up) towns [1 .. n] >>= print
