-- Day-by-day model of a bee yard; each day is compared with the one before.
module Main (main) where

import Control.DeepSeq (force)
import qualified Data.IntMap.Strict as IM
import Data.List (foldl')
import System.Environment (getArgs)

data Yard = Yard
  { day      :: !Int
  , honey    :: !(IM.IntMap Int)
  , previous :: Maybe Yard
  , swarms   :: !Int
  }

firstDay :: Yard
firstDay = Yard 0 (IM.fromList [ (h, 500 + 13 * h) | h <- [1 .. 12] ]) Nothing 0

nectar :: Int -> Int -> Int
nectar d hive = foldl' visit 0 [1 .. 60] `div` 10 - 20
  where visit got flower = got + (d * flower + hive * hive) `mod` 9

forage :: Int -> IM.IntMap Int -> IM.IntMap Int
forage d = force . IM.mapWithKey (\h kg -> max 0 (kg + nectar d h) `mod` 4000)

suddenLosses :: Yard -> Int
suddenLosses y = case previous y of
  Nothing -> 0
  Just p  -> IM.size (IM.filter (> 1000) (IM.intersectionWith (-) (honey p) (honey y)))

sunrise :: Yard -> Yard
sunrise y = Yard
  { day      = day y + 1
  , honey    = forage (day y) (honey y)
  , previous = Just y
  , swarms   = swarms y + suddenLosses y
  }

runUntil :: Int -> Yard -> Yard
runUntil end = until ((>= end) . day) sunrise

describe :: Yard -> String
describe y = unwords
  [ "day", show (day y), "honey", show (sum (honey y))
  , "swarms", show (swarms y + suddenLosses y) ]

main :: IO ()
main = do
  [days] <- map read <$> getArgs
  putStrLn (describe (runUntil days firstDay))
