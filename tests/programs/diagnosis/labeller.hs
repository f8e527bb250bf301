import Data.Char (digitToInt)
import Data.IORef
import System.Environment (getArgs)

data Printer = Printer { ribbon :: IORef Int, jams :: IORef Int }

checkDigit :: Int -> Int
checkDigit code = sum (zipWith (*) (cycle [3, 1]) (map digitToInt (show code))) `mod` 10

stamp :: Printer -> Int -> IO Bool
stamp p code = do
  modifyIORef' (ribbon p) (+ checkDigit code)
  used <- readIORef (ribbon p)
  if used `mod` 997 == 0
    then modifyIORef' (jams p) (+ 1) >> return False
    else return True

printRun :: Printer -> Int -> IO Bool
printRun p n = and <$> traverse (stamp p) [500000 .. 500000 + n]

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  p <- Printer <$> newIORef 0 <*> newIORef 0
  clean <- printRun p n
  jammed <- readIORef (jams p)
  print (clean, jammed)
