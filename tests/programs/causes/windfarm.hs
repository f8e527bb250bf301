-- Streams turbine readings through a lazy pipeline and reports gusts.
module Main (main) where

import Data.List (foldl', scanl', unfoldr)
import System.Environment (getArgs)

data Reading = Reading { second :: !Int, speed :: !Double }

data Interval = Interval { begins :: Int, average :: Double, strongest :: Double }

data Yield = Yield { energy :: !Double, gusts :: !Int, lastGust :: !Int } deriving Show

anemometer :: Int -> [Reading]
anemometer n = take n (scanl' blow (Reading 0 8) (iterate roll 12345))
  where
    roll x = (x * 16807) `mod` 2147483647 :: Int
    blow (Reading t v) r = Reading (t + 1) (max 0 (0.98 * v + 0.16 + fromIntegral (r `mod` 201 - 100) / 90))

chunksOf :: Int -> [a] -> [[a]]
chunksOf k = unfoldr (\xs -> if null xs then Nothing else Just (splitAt k xs))

summarise :: [Reading] -> Interval
summarise rs = Interval (minimum (map second rs)) (sum vs / fromIntegral (length vs)) (maximum vs)
  where vs = map speed rs

power :: Double -> Double
power v
  | v < 3 || v > 25 = 0
  | otherwise       = min 3000 (1.7 * v * v * v)

account :: Yield -> Interval -> Yield
account y i
  | strongest i > 2 * average i = y' { gusts = gusts y + 1, lastGust = begins i }
  | otherwise                   = y'
  where y' = y { energy = energy y + power (average i) / 6 }

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (foldl' account (Yield 0 0 0) (map summarise (chunksOf 600 (anemometer n))))
