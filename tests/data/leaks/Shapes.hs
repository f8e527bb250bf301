-- Heaps of known shapes, for testing the leak rule. The argument picks one; those whose name
-- begins with "leak" keep what they should free. Each .hp file here is the run
--   ghc -O -prof -fprof-auto -rtsopts Shapes.hs && ./Shapes NAME +RTS -hc -i0.02
module Main (main) where

import Control.Exception (evaluate)
import Control.Monad (foldM, forM_, void)
import Data.IORef
import Data.List (foldl')
import qualified Data.IntMap.Strict as M
import System.Environment (getArgs)

-- About the same amount of work at every step, holding next to nothing.
work :: Int -> IO ()
work step = void (evaluate (length (show (foldl' (\a i -> a * 3 + toInteger i) 1 [step .. step + 3500]))))

record :: Int -> Int -> [Int]
record size seed = let xs = [seed .. seed + size] in sum xs `seq` xs

-- Runs 1000 steps over a table that `change` updates.
simulate :: (Int -> M.IntMap [Int] -> M.IntMap [Int]) -> IO ()
simulate change = do
  table <- foldM (\t step -> work step >> evaluate (change step t)) M.empty [1 .. 1000]
  print (sum (map length (M.elems table)))

keep :: Int -> Int -> M.IntMap [Int] -> M.IntMap [Int]
keep size step = M.insert step (record size step)

main :: IO ()
main = do
  [shape] <- getArgs
  case shape of
    "leak-cache" -> simulate (keep 100)
    "leak-late" -> simulate (\s -> if s > 500 then keep 200 s else id)
    "leak-bursts" -> simulate (\s -> if s `mod` 140 == 0 then keep 15000 s else id)
    "leak-under-sawtooth" -> simulate (\s t ->
      keep 100 (-s) (if s `mod` 60 == 0 then fst (M.split 0 t) else keep 500 s t))
    "leak-thunks" -> do
      total <- newIORef (0 :: Int)
      forM_ [1 .. 1000] $ \s -> work s >> forM_ [1 .. 100] (\i -> modifyIORef total (+ (s * i)))
      readIORef total >>= print
    "warm-up" -> simulate (\s -> if s < 550 then keep 200 s else id)
    "bounded-cache" -> simulate (\s -> keep 300 s . M.delete (s - 300))
    "sawtooth" -> simulate (\s t -> if s `mod` 170 == 0 then M.empty else keep 400 s t)
    "two-teeth" -> simulate (\s t -> if s == 500 then M.empty else keep 200 s t)
    "phase" -> simulate (\s t -> if s < 780 then keep 200 s t else M.empty)
    _ -> fail "unknown shape"
