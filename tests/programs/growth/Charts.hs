-- A music chart. Does not leak: plays of a bounded set of tracks have Zipf keys, so growth is logarithm-like.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import qualified Data.IntMap.Strict as IM
import qualified Data.IntSet as IS
import Data.List (foldl')
import System.Environment (getArgs)

track :: Int -> Int
track r = floor ((1 - u * (1 - 4000 ** (-0.2))) ** (-5))
  where u = fromIntegral r / 1000000007 :: Double

main :: IO ()
main = do
  plays <- events 60000 IM.empty $ \plays _ r ->
    pure (IM.insertWith (<>) (track r) (IS.singleton (r `mod` 7)) plays)
  print (IM.size plays, sum (fmap IS.size plays))

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000116 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
