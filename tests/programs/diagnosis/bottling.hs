import Control.Concurrent
import Control.Concurrent.STM
import Control.Monad
import System.Environment (getArgs)

type Belt = TBQueue (Maybe String)

fill :: Belt -> Int -> IO ()
fill out n = do
  forM_ [1 .. n] $ \i -> atomically (writeTBQueue out (Just (show (i * 613))))
  atomically (writeTBQueue out Nothing)

cap :: Belt -> Belt -> IO ()
cap from to = do
  bottle <- atomically (readTBQueue from)
  atomically (writeTBQueue to (reverse <$> bottle))
  maybe (return ()) (const (cap from to)) bottle

crate :: Belt -> Int -> IO Int
crate from total = atomically (readTBQueue from) >>= maybe (return total) more
  where more b = crate from $! total + length b

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  [a, b] <- replicateM 2 (newTBQueueIO 256)
  _ <- forkIO (fill a n)
  _ <- forkIO (cap a b)
  crate b 0 >>= print
