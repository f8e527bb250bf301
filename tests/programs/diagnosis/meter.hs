import Control.Monad
import Data.IORef
import System.Environment (getArgs)

pulse :: Int -> Integer
pulse t = toInteger (length (show (t * 3571)) + t `mod` 7)

record :: IORef Integer -> Int -> IO ()
record usage t = modifyIORef usage (+ pulse t)

bill :: IORef Integer -> IORef Integer -> IO ()
bill usage owed = do
  units <- readIORef usage
  writeIORef usage 0
  modifyIORef' owed (+ units * 14)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  usage <- newIORef 0
  owed <- newIORef 0
  forM_ [1 .. n] $ \t -> do
    record usage t
    when (t `mod` 15000 == 0) (bill usage owed)
  bill usage owed
  readIORef owed >>= print
