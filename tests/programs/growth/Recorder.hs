-- A trace recorder. Leaks: it appends for ever to an array that doubles when full.
import Control.Exception (evaluate)
import Control.Monad (forM_)
import Data.Array.IO
import Data.Bits (shiftR, xor)
import Data.List (foldl')
import System.Environment (getArgs)

append :: IOUArray Int Int -> Int -> Int -> IO (IOUArray Int Int)
append buffer i r = do
  (_, size) <- getBounds buffer
  buffer' <- if i <= size then pure buffer else do
    bigger <- newArray (1, 2 * size) 0
    forM_ [1 .. size] (\k -> readArray buffer k >>= writeArray bigger k)
    pure bigger
  writeArray buffer' i r
  pure buffer'

main :: IO ()
main = do
  buffer <- newArray (1, 72) 0
  full <- events 44000 buffer append
  readArray full 44000 >>= print

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000159 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
