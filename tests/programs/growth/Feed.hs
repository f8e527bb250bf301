-- A social feed. Leaks: growth accelerates, as each post is copied to ever more followers.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import qualified Data.IntMap.Strict as IM
import Data.List (foldl')
import System.Environment (getArgs)

main :: IO ()
main = do
  inboxes <- events 30000 IM.empty $ \inboxes i r ->
    let followers = [1 .. i `div` 100]
        deliver boxes f = IM.alter (Just . maybe [r] (r :)) f boxes
    in pure (if r `mod` 60 == 0 then foldl' deliver inboxes followers else inboxes)
  print (sum (fmap sum inboxes))

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000233 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
