-- Holds about 60 MiB of one kind of data, and replaces it bit by bit.
-- Usage: Churn small|large|pinned|compact|returned
module Main (main) where

import Control.Concurrent (threadDelay)
import Control.Exception (evaluate)
import Control.Monad (foldM, replicateM_)
import qualified Data.ByteString as B
import qualified Data.IntMap.Strict as M
import Foreign.Marshal (fillBytes, mallocBytes)
import GHC.Compact (compact)
import System.Environment (getArgs)
import System.Mem (performMajorGC)

churn :: Int -> (Int -> IO a) -> IO ()
churn slots make = foldM put M.empty [1 .. 8 * slots] >>= print . M.size
  where
    put held i = make i >>= \item -> evaluate (M.insert (i `mod` slots) item held)

numbers :: Int -> IO [Int]
numbers i = let xs = [i .. i + 5000] in xs <$ evaluate (sum xs)

-- Lets the heap shrink, and only then takes memory from malloc.
shrinkThenMalloc :: IO ()
shrinkThenMalloc = do
  replicateM_ 20 performMajorGC
  let size = 40 * 1024 * 1024
  buffer <- mallocBytes size
  fillBytes buffer 1 size
  threadDelay 300000

main :: IO ()
main = do
  [kind] <- getArgs
  case kind of
    "small" -> churn 300 numbers
    "large" -> churn 300 (evaluate . B.replicate 200000 . fromIntegral)
    "pinned" -> churn 60000 (evaluate . B.replicate 1000 . fromIntegral)
    "compact" -> churn 300 (\i -> numbers i >>= compact)
    _ -> churn 300 numbers >> shrinkThenMalloc
