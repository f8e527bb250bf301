-- Counts points in a ranked ballot, one district at a time.
module Main (main) where

import Control.Monad (forM_)
import Data.List (foldl', maximumBy)
import qualified Data.Map as Map
import Data.Ord (comparing)
import System.Environment (getArgs)

data Party = Farmers | Greens | Labour | Liberals | Unionists
  deriving (Eq, Ord, Enum, Bounded, Show)

data Paper = Paper { firstChoice :: !Party, secondChoice :: !Party, postal :: !Bool }

type Scores = Map.Map Party Int

ballotBox :: Int -> Int -> [Paper]
ballotBox district voters = map mark [district * voters + 1 .. (district + 1) * voters]
  where
    mark v = let r = (v * v + district * 104729 * v) `mod` 65521
             in Paper (toEnum (r `mod` 5)) (toEnum (r `div` 5 `mod` 5)) (r `mod` 9 == 0)

valid :: Paper -> Bool
valid p = firstChoice p /= secondChoice p || postal p

award :: Scores -> Paper -> Scores
award scores p =
  Map.insertWith (+) (firstChoice p) 2 (Map.insertWith (+) (secondChoice p) 1 scores)

countDistrict :: [Paper] -> Scores
countDistrict = foldl' award Map.empty . filter valid

winner :: Scores -> (Party, Int)
winner = maximumBy (comparing snd) . Map.toList

declare :: Int -> Scores -> String
declare d scores =
  "District " ++ show d ++ ": " ++ show who ++ " with " ++ show pts ++ " of " ++ show (sum scores)
  where (who, pts) = winner scores

main :: IO ()
main = do
  [voters] <- map read <$> getArgs
  forM_ [1 .. 6] $ \d -> putStrLn (declare d (countDistrict (ballotBox d voters)))
