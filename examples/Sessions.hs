-- Each request gets a worker, which ends. Every third also opens a session, whose thread never does.
import Control.Concurrent
import Control.Exception
import Control.Monad
import GHC.Conc

spawn :: String -> IO () -> IO ()
spawn name action = forkIO action >>= \thread -> labelThread thread name

main :: IO ()
main = do
  shutdown <- newEmptyMVar
  forM_ [1 .. 600 :: Int] $ \n -> do
    spawn ("worker " ++ show n) $ threadDelay (20000 + 4000 * (n * n `mod` 23))
    when (n `mod` 3 == 0) $ spawn ("session " ++ show n) (readMVar shutdown)
    void . evaluate . length $ concatMap show [n .. n + 20000]
    yield
  putMVar shutdown ()
