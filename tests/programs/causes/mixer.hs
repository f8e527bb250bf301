-- A mixing desk: fader moves arrive between blocks of samples.
module Main (main) where

import Control.Monad (unless)
import Control.Monad.State.Strict
import Data.List (foldl')
import System.Environment (getArgs)

type Channel = Int

data Move = SetGain !Channel !Double | Mute !Channel

data Console = Console
  { gainOf :: !(Channel -> Double)
  , loudest :: !Double
  , blocks :: !Int
  }

moveAt :: Int -> Move
moveAt t
  | t `mod` 11 == 0 = Mute (t `mod` 8)
  | otherwise       = SetGain (t `mod` 8) (fromIntegral (t `mod` 100) / 100)

override :: Channel -> Double -> (Channel -> Double) -> Channel -> Double
override ch g older = \c -> if c == ch then g else older c

applyMove :: Move -> State Console ()
applyMove m = modify' $ \c -> case m of
  SetGain ch g -> c { gainOf = override ch g (gainOf c) }
  Mute ch      -> c { gainOf = override ch 0 (gainOf c) }

sampleAt :: Int -> Channel -> Double
sampleAt t ch = sin (fromIntegral (t * (ch + 1)) / 40)

mixBlock :: Int -> State Console ()
mixBlock t = modify' $ \c ->
  let level = foldl' (\a ch -> a + gainOf c ch * sampleAt t ch) 0 [0 .. 7]
  in c { loudest = max (loudest c) (abs level), blocks = blocks c + 1 }

session :: Int -> State Console ()
session n = do
  t <- gets blocks
  unless (t >= n) $ do
    applyMove (moveAt t)
    mixBlock t
    session n

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  let c = execState (session n) (Console (const 1) 0 0)
  putStrLn ("loudest block: " ++ show (loudest c))
  print (map (gainOf c) [0 .. 7])
