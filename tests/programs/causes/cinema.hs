-- Picks the five best-attended screenings of each quarter for a cinema chain.
module Main (main) where

import Control.Monad (forM_)
import Data.List (sortBy)
import Data.Ord (comparing, Down (..))
import System.Environment (getArgs)

data Screening = Screening
  { screenNo :: !Int
  , film     :: !Int
  , seats    :: !Int
  , sold     :: !Int
  }

titles :: [String]
titles = ["North Light", "The Long Wait", "Paper Boats", "Encore", "Salt", "Blue Hour"]

boxOffice :: Int -> Int -> [Screening]
boxOffice quarter n = map screening [quarter * n + 1 .. quarter * n + n]
  where
    screening i =
      let r = (i * i * 31 + quarter * 7919 + i) `mod` 1000003
          capacity = 120 + r `mod` 380
      in Screening i (r `mod` 6) capacity (r `div` 7 `mod` capacity)

fullness :: Screening -> Int
fullness s = 10000 * sold s `div` seats s

bestAttended :: Int -> [Screening] -> [Screening]
bestAttended k = take k . sortBy (comparing (Down . fullness))

poster :: Screening -> String
poster s = concat
  [ "  ", titles !! film s, " (screening ", show (screenNo s), "): "
  , show (sold s), "/", show (seats s) ]

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  forM_ [1 .. 4] $ \q -> do
    putStrLn ("Quarter " ++ show q)
    mapM_ (putStrLn . poster) (bestAttended 5 (boxOffice q n))
