-- Three benchmarks of a made-up project, as they stand at one of its 30 builds:
--   Shop BENCHMARK BUILD
-- Build 8 makes the catalogue a fifth larger. From build 12 on, each build makes the basket
-- 1% larger. Search never changes.
module Main (main) where

import Control.Exception (evaluate)
import Control.Monad (forM_)
import Data.List (foldl', sort)
import qualified Data.Map.Strict as Map
import System.Environment (getArgs)

data Item = Item !Int !Int

-- Allocates a little, and keeps none of it.
work :: Int -> Int
work seed = sum (take 10 (sort [(seed + 7919 * i) `mod` 10007 | i <- [1 .. 200]]))

-- Holds a value while it serves requests.
serve :: (a -> Int) -> a -> IO ()
serve measure held = do
  _ <- evaluate (measure held)
  forM_ [1 .. 4000] (evaluate . work)
  print (measure held)
{-# NOINLINE serve #-}

catalogue :: Int -> Map.Map Int Item
catalogue size = Map.fromList [(i, Item i (2 * i)) | i <- [1 .. size]]

main :: IO ()
main = do
  [benchmark, label] <- getArgs
  let build = read label :: Int
      basket = round (40000 * 1.01 ^ max 0 (build - 11) :: Double)
  case benchmark of
    "catalogue" -> serve Map.size (catalogue (if build >= 8 then 36000 else 30000))
    "basket" -> serve (foldl' (\n (Item a b) -> n + a + b) 0) [Item i 1 | i <- [1 .. basket]]
    _ -> serve length (sort [show (i * 7919 `mod` 10007) | i <- [1 .. 9000 :: Int]])
