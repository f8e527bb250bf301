-- A plugin host. Leaks: each irregular reload adds a step, as old symbol tables stay registered.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import Data.List (foldl')
import qualified Data.Map.Strict as M
import System.Environment (getArgs)

data Host = Host { nextReload :: !Int, loaded :: ![M.Map Int Int] }

tick :: Host -> Int -> Int -> IO Host
tick host i r
  | i < nextReload host = pure host
  | otherwise = do
      symbols <- evaluate (M.fromList [(s, s + r) | s <- [1 .. 800 + r `mod` 3000]])
      pure (Host (i + 1000 + r `div` 3000 `mod` 5000) (symbols : loaded host))

main :: IO ()
main = events 40000 (Host 0 []) tick >>= print . sum . map sum . loaded

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000175 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
