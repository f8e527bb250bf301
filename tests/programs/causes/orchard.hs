-- Grades each day's apple harvest and prints the spread of weights.
module Main (main) where

import Control.Monad (forM_)
import Data.List (foldl')
import System.Environment (getArgs)
import Text.Printf (printf)

data Apple = Apple { grams :: !Double, blemished :: !Bool }

data Grading = Grading { meanWeight :: !Double, deviation :: !Double, rejects :: !Int }

pick :: Int -> Int -> [Apple]
pick count seed
  | count == 0 = []
  | otherwise  = apple `seq` apple : pick (count - 1) next
  where
    next  = (seed * 48271) `mod` 2147483647
    apple = Apple (110 + fromIntegral (next `mod` 900) / 10) (next `mod` 17 == 0)

total :: (Apple -> Double) -> [Apple] -> Double
total f = foldl' (\acc a -> acc + f a) 0

grade :: [Apple] -> Grading
grade apples = Grading mean (sqrt variance) (length (filter blemished apples))
  where
    count    = fromIntegral (length apples)
    mean     = total grams apples / count
    variance = total (\a -> (grams a - mean) ^ (2 :: Int)) apples / count

priceBand :: Grading -> String
priceBand g
  | meanWeight g > 155 && deviation g < 26 = "class I"
  | meanWeight g > 140                     = "class II"
  | otherwise                              = "juice"

report :: Int -> Grading -> IO ()
report d g =
  printf "day %d: %.2f g +- %.2f, %d rejects, %s\n"
    d (meanWeight g) (deviation g) (rejects g) (priceBand g)

main :: IO ()
main = do
  [perDay] <- map read <$> getArgs
  forM_ [1 .. 5] $ \d -> report d (grade (pick perDay (d * 7919)))
