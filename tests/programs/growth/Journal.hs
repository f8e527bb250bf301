-- A journalled store. Does not leak: a saw-tooth with 2 teeth above a steady table, as checkpoints clear the journal.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import qualified Data.IntMap.Strict as IM
import Data.List (foldl')
import qualified Data.Sequence as Q
import System.Environment (getArgs)

data Store = Store !(IM.IntMap Int) !(Q.Seq Int)

checkpoint :: Store -> Store
checkpoint (Store table journal) = Store (foldl' (\t r -> IM.insert (r `mod` 4000) r t) table journal) Q.empty

write :: Store -> Int -> Int -> IO Store
write s@(Store table journal) i r = pure (if i == 21000 then checkpoint s else Store table (journal Q.|> r))

main :: IO ()
main = do
  s <- events 40000 (Store (IM.fromList [(k, k) | k <- [0 .. 3999]]) Q.empty) write
  let Store table _ = checkpoint s
  print (sum table)

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000175 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
