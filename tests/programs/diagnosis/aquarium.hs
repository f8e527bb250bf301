{-# LANGUAGE BangPatterns #-}
import Data.Foldable (toList)
import Data.Sequence (Seq, (|>))
import qualified Data.Sequence as S
import System.Environment (getArgs)

data Fish = Fish { grams :: !Int, hunger :: !Int } deriving Show

feed :: Int -> Fish -> Fish
feed pellets (Fish g h)
  | pellets > h = Fish (g + 1) 0
  | otherwise = Fish g (h + 1)

ration :: Int -> Int
ration day = length (filter (== '1') (show (day * 48271)))

feedAll :: Int -> Seq Fish -> Seq Fish
feedAll !pellets = fmap (feed pellets)

keep :: Int -> Int -> Seq Fish -> Seq Fish
keep days !day !tank
  | day > days = tank
  | S.length tank < 24 = keep days (day + 1) (tank |> Fish day 0)
  | otherwise = keep days (day + 1) (feedAll (ration day) tank)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (sum (map grams (toList (keep n 1 S.empty))))
