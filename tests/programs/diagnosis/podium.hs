import Control.Concurrent.MVar
import Control.Monad
import Data.List (insert)
import System.Environment (getArgs)

data Lap = Lap { millis :: !Int, car :: !Int } deriving (Eq, Ord, Show)

timeLap :: Int -> Lap
timeLap i = Lap (70000 + sum sectors) (i `mod` 20)
  where sectors = [(i * k * 7919) `mod` 9973 | k <- [1 .. 6]]

valid :: Lap -> Bool
valid l = millis l `mod` 17 /= 0

post :: MVar [Lap] -> Lap -> IO ()
post board l = modifyMVar_ board (return . take 3 . insert l)

session :: MVar [Lap] -> Int -> IO ()
session board n = forM_ [1 .. n] $ \i -> do
  let l = timeLap i
  when (valid l) (post board l)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  board <- newMVar []
  session board n
  readMVar board >>= mapM_ print
