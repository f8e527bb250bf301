-- A chat server. Leaks: every message stays in its room's backlog, so growth is linear.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import qualified Data.IntMap.Strict as IM
import Data.List (foldl')
import qualified Data.Sequence as Q
import qualified Data.Text as T
import System.Environment (getArgs)

post :: IM.IntMap (Q.Seq T.Text) -> Int -> Int -> IO (IM.IntMap (Q.Seq T.Text))
post rooms _ r = do
  message <- evaluate (T.pack ("hello " ++ show r))
  pure (IM.insertWith (flip (<>)) (r `mod` 40) (Q.singleton message) rooms)

main :: IO ()
main = do
  rooms <- events 36000 IM.empty post
  print (sum (fmap (sum . fmap T.length) rooms))

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000194 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
