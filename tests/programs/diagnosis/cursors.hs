import Control.Concurrent
import Control.Concurrent.STM
import Control.Monad
import System.Environment (getArgs)

page :: Int -> Int -> Int
page query k = length (show (product [toInteger query .. toInteger (query + 20 + k)]))

prefetch :: TVar Bool -> TMVar Int -> Int -> Int -> IO ()
prefetch closing slot query k = do
  let p = page query k
  more <- p `seq` atomically ((True <$ putTMVar slot p) `orElse` (False <$ (readTVar closing >>= check)))
  when (more && k < 9) (prefetch closing slot query (k + 1))

openCursor :: TVar Bool -> Int -> IO (IO Int)
openCursor closing query = do
  slot <- newEmptyTMVarIO
  _ <- forkIO (prefetch closing slot query 0)
  return (atomically (takeTMVar slot))

firstPages :: TVar Bool -> Int -> IO Int
firstPages closing query = do
  next <- openCursor closing query
  sum <$!> replicateM 2 next

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  closing <- newTVarIO False
  total <- foldM (\s q -> (s +) <$!> firstPages closing q) 0 [1 .. n]
  print total
  atomically (writeTVar closing True)
