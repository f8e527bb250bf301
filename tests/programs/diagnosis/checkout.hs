import Control.Concurrent
import Control.Monad
import Data.IORef
import System.Environment (getArgs)

price :: Int -> Int
price order = sum [length (show (order * item)) | item <- [1 .. 60]]

-- Hands the receipt to the mailer without holding up the customer.
notify :: MVar Int -> Int -> IO ()
notify outbox amount = void (forkIO (putMVar outbox amount))

mailOne :: MVar Int -> IORef Int -> IO ()
mailOne outbox mailed = takeMVar outbox >> modifyIORef' mailed (+ 1)

sell :: MVar Int -> IORef Int -> Int -> Int -> IO Int
sell outbox mailed takings order = do
  notify outbox $! amount
  yield
  when (order `mod` 8 == 0) (mailOne outbox mailed)
  return $! takings + amount
  where amount = price order

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  outbox <- newEmptyMVar
  mailed <- newIORef 0
  foldM (sell outbox mailed) 0 [1 .. n] >>= print
  readIORef mailed >>= print
