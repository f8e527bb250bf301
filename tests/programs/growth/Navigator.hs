-- A satnav. Does not leak: one late step, when a second map region is opened at 85% of the run.
import Control.Exception (evaluate)
import Data.Array.IO
import Data.Bits (shiftR, xor)
import Data.IORef
import Data.List (foldl')
import System.Environment (getArgs)

region :: Int -> IO (IOUArray Int Int)
region junctions = newArray (0, junctions) 7

main :: IO ()
main = do
  home <- region 100000
  distance <- newIORef 0
  regions <- events 40000 [home] $ \regions i r -> do
    d <- readArray (regions !! (r `mod` length regions)) (r `mod` 60000)
    modifyIORef' distance (+ d)
    if i == 34000 then (: regions) <$> region 70000 else pure regions
  readIORef distance >>= \d -> print (d, length regions)

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000175 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
