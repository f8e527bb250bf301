-- A price broadcaster. Leaks: a subscriber stops reading at 75% of the run and its channel backs up.
import Control.Concurrent.STM
import Control.Exception (evaluate)
import Control.Monad (void, when)
import Data.Bits (shiftR, xor)
import qualified Data.IntMap.Strict as IM
import Data.List (foldl')
import System.Environment (getArgs)

main :: IO ()
main = do
  feed <- newBroadcastTChanIO
  subscriber <- atomically (dupTChan feed)
  book <- events 40000 (IM.fromList [(s, s) | s <- [0 .. 7999]]) $ \book i r -> do
    atomically (writeTChan feed r)
    when (i <= 30000) (void (atomically (readTChan subscriber)))
    pure (IM.insert (r `mod` 8000) r book)
  next <- atomically (tryReadTChan subscriber)
  print (sum book, next)

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000175 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
