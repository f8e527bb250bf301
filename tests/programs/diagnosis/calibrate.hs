{-# LANGUAGE BangPatterns #-}
import Data.List (foldl', sort)
import System.Environment (getArgs)

weigh :: Int -> Int
weigh i = (i * i * 31 + i * 7) `mod` 100003

-- The first and last percentile of a trial run.
limits :: Int -> (Int, Int)
limits size = lo `seq` hi `seq` (lo, hi)
  where
    trial = sort (map weigh [1 .. size])
    lo = trial !! (size `div` 100)
    hi = trial !! (size - size `div` 100)

inspect :: Int -> Int -> Int -> Int -> Int
inspect lo hi rejected i
  | w < lo || w > hi || take 3 (show w) == "999" = rejected + 1
  | otherwise = rejected
  where w = weigh i

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  let !(lo, hi) = limits 40000
  print (lo, hi, foldl' (inspect lo hi) 0 [1 .. n])
