-- A learning agent. Does not leak: its replay buffer fills at 70% of the run.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import Data.List (foldl')
import qualified Data.Sequence as Q
import System.Environment (getArgs)

data Step = Blank | Step !Int !Int !Double

main :: IO ()
main = do
  buffer <- events 30000 (Q.fromList (replicate 21000 Blank)) $ \buffer i r -> do
    step <- evaluate (Step i (r `mod` 4) (fromIntegral (r `mod` 100) / 100))
    evaluate (Q.adjust' (const step) (i `mod` 21000) buffer)
  print (foldl' (\n s -> case s of Step _ _ reward -> n + reward; Blank -> n) 0 buffer)

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000233 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
