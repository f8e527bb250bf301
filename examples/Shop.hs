-- Three benchmarks of a made-up project, as they stand at one of its 30 builds:
--   Shop BENCHMARK BUILD
-- Build 8 makes the catalogue a fifth larger. Builds 12 to 19 each make the basket 1% larger.
-- Build 22 alone makes search work half as hard again, and hold no more.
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
serve :: Int -> (a -> Int) -> a -> IO ()
serve requests measure held = do
  _ <- evaluate (measure held)
  forM_ [1 .. requests] (evaluate . work)
  print (measure held)
{-# NOINLINE serve #-}

catalogue :: Int -> Map.Map Int Item
catalogue size = Map.fromList [(i, Item i (2 * i)) | i <- [1 .. size]]

main :: IO ()
main = do
  [benchmark, label] <- getArgs
  let build = read label :: Int
      basket = round (40000 * 1.01 ^ max 0 (min 19 build - 11) :: Double)
  case benchmark of
    "catalogue" -> serve 4000 Map.size (catalogue (if build >= 8 then 36000 else 30000))
    "basket" -> serve 4000 (foldl' (\n (Item a b) -> n + a + b) 0) [Item i 1 | i <- [1 .. basket]]
    _ -> serve (if build == 22 then 6000 else 4000) length (sort [show (i * 7919 `mod` 10007) | i <- [1 .. 9000 :: Int]])
