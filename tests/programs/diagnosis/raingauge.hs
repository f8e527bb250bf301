import Control.Monad
import Control.Monad.ST
import Data.Array
import Data.Array.ST
import System.Environment (getArgs)

type Cell = (Int, Int)

shower :: Int -> (Cell, Double)
shower t = ((t * 7 `mod` 16, t `div` 5 `mod` 16), fromIntegral (t `mod` 23) / 10)

soak :: STArray s Cell Double -> Cell -> Double -> ST s ()
soak grid c mm = do
  old <- readArray grid c
  writeArray grid c (old * 0.999 + mm)

season :: Int -> Array Cell Double
season n = runSTArray $ do
  grid <- newArray ((0, 0), (15, 15)) 0
  forM_ [1 .. n] $ \t -> uncurry (soak grid) (shower t)
  return grid

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (round (maximum (elems (season n))) :: Int)
