-- A climate controller for a greenhouse, run against a simple plant model.
module Main (main) where

import Control.Monad (forM_, when)
import Control.Monad.RWS.Strict
import Data.List (foldl')
import System.Environment (getArgs)

data Settings = Settings { target :: !Double, band :: !Double, ventGain :: !Double }

data Climate = Climate { temperature :: !Double, heaterOn :: !Bool, switches :: !Int }
  deriving Show

data Usage = Usage { gasUnits :: !Double, ventMinutes :: !Int } deriving Show

instance Semigroup Usage where
  Usage a b <> Usage c d = Usage (a + c) (b + d)

instance Monoid Usage where
  mempty = Usage 0 0

type Control = RWST Settings Usage Climate IO

outside :: Int -> Double
outside minute = 14 + foldl' (+) 0 [ 7 / k * sin (k * day) | k <- [1 .. 8] ]
  where day = fromIntegral minute * 2 * pi / 1440

drift :: Int -> Control ()
drift minute = modify' $ \c ->
  let heat = if heaterOn c then 0.5 else 0
  in c { temperature = temperature c + 0.02 * (outside minute - temperature c) + heat }

regulate :: Control ()
regulate = do
  Settings want slack gain <- ask
  Climate t on k <- get
  when (t < want - slack && not on) $ put $! Climate t True (k + 1)
  when (t > want + slack && on) $ put $! Climate t False (k + 1)
  when on $ tell (Usage 0.04 0)
  when (t > want + 2 * slack) $ do
    modify' (\c -> c { temperature = t - gain })
    tell (Usage 0 1)

season :: Int -> Control ()
season minutes = forM_ [1 .. minutes] $ \m -> do
  drift m
  regulate

main :: IO ()
main = do
  [minutes] <- map read <$> getArgs
  (final, used) <- execRWST (season minutes) (Settings 19 1 0.3) (Climate 15 False 0)
  print final
  print used
