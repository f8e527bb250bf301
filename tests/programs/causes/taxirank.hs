-- Offers each fare to three cab firms and takes the first quote.
module Main (main) where

import Control.Concurrent
import Control.Monad (forM_)
import Data.IORef
import Data.List (foldl')
import System.Environment (getArgs)

data Fare = Fare { pickup :: !Int, dropoff :: !Int }

data Quote = Quote { firm :: !Int, pence :: !Int }

data Rank = Rank
  { running  :: IORef [ThreadId]
  , closing  :: MVar ()
  , turnover :: IORef Int
  }

routeLength :: Fare -> Int
routeLength f = foldl' leg 0 [1 .. 1500]
  where leg acc k = acc + (pickup f * k + dropoff f) `mod` 7

askFirm :: Fare -> MVar Quote -> Int -> IO ()
askFirm f reply k = putMVar reply $! Quote k (250 + routeLength f * (3 + k) `div` 20)

meterCab :: Rank -> Quote -> MVar () -> IO ()
meterCab rank q arrived = do
  atomicModifyIORef' (turnover rank) (\t -> (t + pence q + firm q, ()))
  putMVar arrived ()
  readMVar (closing rank)
  atomicModifyIORef' (turnover rank) (\t -> (t - 1, ()))

bestQuote :: Fare -> IO Quote
bestQuote f = do
  reply <- newEmptyMVar
  bidders <- mapM (forkIO . askFirm f reply) [0, 1, 2]
  q <- takeMVar reply
  mapM_ killThread bidders
  return q

dispatch :: Rank -> Fare -> IO ()
dispatch rank f = do
  q <- bestQuote f
  arrived <- newEmptyMVar
  cab <- forkIO (meterCab rank q arrived)
  writeIORef (running rank) [cab]
  takeMVar arrived

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  rank <- Rank <$> newIORef [] <*> newEmptyMVar <*> newIORef 0
  forM_ [1 .. n] $ \i -> dispatch rank (Fare (i `mod` 97) (i `mod` 61))
  readIORef (turnover rank) >>= print
  putMVar (closing rank) ()
  readIORef (running rank) >>= mapM_ killThread
