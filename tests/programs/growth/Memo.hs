-- A memoising pricer. Does not leak: its cache, with random eviction, fills at 50% of the run.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import Data.List (foldl')
import qualified Data.Map.Strict as M
import System.Environment (getArgs)

store :: Int -> Double -> M.Map Int Double -> M.Map Int Double
store key value cache
  | M.size cache < 18000 = M.insert key value cache
  | otherwise = M.insert key value (M.deleteAt (key `mod` 18000) cache)

main :: IO ()
main = do
  cache <- events 36000 M.empty (\c _ r -> pure (store r (sqrt (fromIntegral r)) c))
  print (sum cache)

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000194 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
