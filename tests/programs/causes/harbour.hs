-- Vessel positions are published to the harbour office's subscribers.
module Main (main) where

import Control.Concurrent
import Control.Concurrent.STM
import Control.Monad (forM_, forever, when)
import Data.List (foldl')
import qualified Data.IntMap.Strict as IM
import System.Environment (getArgs)

data Sighting = Sighting { vessel :: !Int, north :: !Double, east :: !Double }

data Office = Office
  { bulletin :: TChan Sighting
  , plotted  :: TVar Int
  , chart    :: TVar (IM.IntMap Double)
  }

openOffice :: IO Office
openOffice = Office <$> newTChanIO <*> newTVarIO 0 <*> newTVarIO IM.empty

sweep :: Int -> Sighting
sweep i = Sighting (i `mod` 90) (smooth sin) (smooth cos)
  where smooth f = foldl' (\a k -> a + f (fromIntegral (i + k) / 900)) 0 [0 .. 9 :: Int]

announce :: Office -> Sighting -> IO ()
announce o s = s `seq` atomically (writeTChan (bulletin o) s)

range :: Sighting -> Double
range s = sqrt (north s * north s + east s * east s)

startPlotter :: Office -> IO ThreadId
startPlotter o = do
  feed <- atomically (dupTChan (bulletin o))
  forkIO . forever . atomically $ do
    s <- readTChan feed
    modifyTVar' (chart o) (IM.insert (vessel s) (range s))
    modifyTVar' (plotted o) (+ 1)

awaitPlot :: Office -> Int -> IO ()
awaitPlot o n = atomically (readTVar (plotted o) >>= check . (>= n))

closeOffice :: Office -> IO ()
closeOffice o = do
  atomically (writeTChan (bulletin o) (Sighting 0 0 0))
  quiet <- atomically (isEmptyTChan (bulletin o))
  ships <- readTVarIO (chart o)
  print (IM.size ships, sum ships, quiet)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  office <- openOffice
  plotter <- startPlotter office
  forM_ [1 .. n] $ \i -> do
    announce office (sweep i)
    when (i `mod` 200 == 0) (awaitPlot office i)
  awaitPlot office n
  killThread plotter
  closeOffice office
