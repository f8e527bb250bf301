-- Holds so many small objects, prints its live bytes and the seconds that one major collection
-- takes, and waits for a line.
module Main (main) where

import Control.Exception (evaluate)
import Control.Monad (replicateM)
import qualified Data.Map.Strict as Map
import GHC.Stats
import System.Environment
import System.IO
import System.Mem

data Pair = Pair !Int !Int

main :: IO ()
main = do
  [objects] <- map read <$> getArgs
  table <- evaluate (Map.fromDistinctAscList [(i, Pair i i) | i <- [1000 .. 999 + objects `div` 3 :: Int]])
  collections <- replicateM 3 (performMajorGC >> gc <$> getRTSStats)
  let seconds = fromIntegral (minimum (map gcdetails_elapsed_ns collections)) / 1e9 :: Double
  putStrLn (unwords [show (gcdetails_live_bytes (last collections)), show seconds])
  hFlush stdout
  _ <- getLine
  print (Map.size table + length (Map.lookup objects table))
