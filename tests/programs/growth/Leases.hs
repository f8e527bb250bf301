-- A DHCP server. Leaks: after a clock jump at 30% of the run, some leases never expire.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import Data.List (foldl')
import qualified Data.Set as S
import System.Environment (getArgs)

expiry :: Int -> Int -> Int
expiry now r | now > 12000 && r `mod` 4 == 0 = maxBound
             | otherwise = now + 5000

main :: IO ()
main = do
  leases <- events 40000 S.empty $ \leases now r -> do
    end <- evaluate (expiry now r)
    pure (S.insert (end, r) (S.dropWhileAntitone ((< now) . fst) leases))
  print (S.size leases)

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000175 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
