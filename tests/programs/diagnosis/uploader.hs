import Control.Exception
import Control.Monad
import Data.IORef
import System.Environment (getArgs)

data Row = Row !Int !Int !Double

exportRows :: Int -> [Row]
exportRows n = [Row i (i * 131 `mod` 8191) (fromIntegral i / 8) | i <- [1 .. n]]

transmit :: IORef Int -> Row -> IO ()
transmit sent (Row key shop price) = do
  when (price < 0) (ioError (userError "rejected"))
  modifyIORef' sent (+ length (show key ++ ',' : show shop))

withRetry :: Int -> IORef Int -> [Row] -> IO ()
withRetry tries sent rows = do
  result <- try (mapM_ (transmit sent) rows)
  case result of
    Right () -> return ()
    Left e | tries > 1 -> writeIORef sent 0 >> withRetry (tries - 1) sent rows
           | otherwise -> throwIO (e :: IOException)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  sent <- newIORef 0
  withRetry 3 sent (exportRows n)
  readIORef sent >>= print
