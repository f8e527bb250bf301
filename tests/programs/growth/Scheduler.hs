-- A CI scheduler. Does not leak: each push brings a burst of jobs to a priority queue that drains.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import Data.List (foldl')
import qualified Data.Set as S
import System.Environment (getArgs)

data Job = Job !Int !Int deriving (Eq, Ord)

tick :: S.Set Job -> Int -> Int -> IO (S.Set Job)
tick queue i r
  | r `mod` 2200 == 0 && S.size queue < 4000 =
      pure (queue <> S.fromList [Job (j `mod` 5) (i * 10000 + j) | j <- [1 .. 500 + r `div` 2200 `mod` 5000]])
  | otherwise = pure (S.drop 3 queue)

main :: IO ()
main = events 40000 S.empty tick >>= print . S.size

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000175 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
