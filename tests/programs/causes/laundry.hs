-- An industrial laundry: each shift's bags are tagged, then washed by a worker thread.
module Main (main) where

import Control.Concurrent
import Control.Monad (forM_)
import Data.List (foldl')
import qualified Data.Text as T
import System.Environment (getArgs)

data Bag = Bag { tag :: !T.Text, kilos :: !Int, soiling :: !Int }

data Job = Wash !Bag | EndOfShift (MVar Totals)

data Totals = Totals { litres :: !Int, bagsDone :: !Int } deriving Show

tagBag :: Int -> Int -> Bag
tagBag shift i = Bag (T.pack ("ward-" ++ show (i `mod` 40) ++ "/" ++ show i)) (3 + i `mod` 9) ((i + shift) `mod` 4)

waterFor :: Bag -> Int
waterFor b = foldl' rinse (T.length (tag b)) [1 .. 150 + 20 * soiling b]
  where rinse used k = used + (kilos b * k + used) `mod` 3

washer :: Chan Job -> Totals -> IO ()
washer conveyor t = do
  job <- readChan conveyor
  case job of
    Wash b -> washer conveyor $! Totals (litres t + waterFor b) (bagsDone t + 1)
    EndOfShift done -> putMVar done t >> washer conveyor (Totals 0 0)

unloadVan :: Chan Job -> Int -> Int -> IO ()
unloadVan conveyor shift bags =
  forM_ [(shift - 1) * bags + 1 .. shift * bags] $ \i -> writeChan conveyor $! Wash (tagBag shift i)

finishShift :: Chan Job -> IO Totals
finishShift conveyor = do
  done <- newEmptyMVar
  writeChan conveyor (EndOfShift done)
  takeMVar done

main :: IO ()
main = do
  [bags] <- map read <$> getArgs
  conveyor <- newChan
  _ <- forkIO (washer conveyor (Totals 0 0))
  forM_ [1 .. 3] $ \shift -> do
    unloadVan conveyor shift bags
    finishShift conveyor >>= print
