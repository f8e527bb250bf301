module Shop.Metrics (Metrics (..), newMetrics, observe, observeMiss) where

import Data.IORef

data Metrics = Metrics { requests :: !Int, bytesOut :: !Int, slowest :: !(Maybe Int), misses :: !Int }

newMetrics :: IO (IORef Metrics)
newMetrics = newIORef (Metrics 0 0 Nothing 0)

-- | Counts one response of the given size.
observe :: IORef Metrics -> Int -> IO ()
observe ref size = atomicModifyIORef' ref $ \m ->
  ( m { requests = requests m + 1
      , bytesOut = bytesOut m + size
      , slowest  = Just (maybe size (max size) (slowest m)) }
  , () )

observeMiss :: IORef Metrics -> IO ()
observeMiss ref = atomicModifyIORef' ref $ \m -> (m { misses = misses m + 1 }, ())

{-# NOINLINE observe #-}
