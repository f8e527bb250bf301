-- Ice thickness on a grid, relaxed year by year.
module Main (main) where

import Control.Monad (forM_)
import Data.Array.ST
import Data.Array.Unboxed
import Data.List (foldl')
import System.Environment (getArgs)

type Grid = UArray (Int, Int) Double

data Icefield = Icefield { year :: !Int, thickness :: !Grid }

side :: Int
side = 900

initial :: Icefield
initial = Icefield 0 $ runSTUArray $ do
  g <- newArray ((0, 0), (side, side)) 0
  forM_ [300 .. 600] $ \r -> forM_ [200 .. 700] $ \c -> writeArray g (r, c) 120
  return g

snowfall :: Int -> Int -> Double
snowfall y row = fromIntegral (450 - row + y `mod` 11) / 2000

flow :: Icefield -> Icefield
flow (Icefield y old) = Icefield (y + 1) $ runSTUArray $ do
  new <- newArray (bounds old) 0
  forM_ [1 .. side - 1] $ \r -> forM_ [1 .. side - 1] $ \c -> do
    let around = old ! (r - 1, c) + old ! (r + 1, c) + old ! (r, c - 1) + old ! (r, c + 1)
    writeArray new (r, c) (max 0 (0.6 * old ! (r, c) + 0.1 * around + snowfall y r))
  return new

volume :: Icefield -> Double
volume = foldl' (+) 0 . elems . thickness

simulate :: Int -> Icefield -> IO ()
simulate end ice
  | year ice >= end        = putStrLn ("final volume " ++ show (volume ice))
  | year ice `mod` 10 == 0 = print (year ice, volume ice) >> simulate end (flow ice)
  | otherwise              = simulate end (flow ice)

main :: IO ()
main = do
  [years] <- map read <$> getArgs
  simulate years initial
