-- Keeps the occupancy signs of a group of car parks up to date.
module Main (main) where

import Control.Concurrent.STM
import Control.Monad (forM_, when)
import Data.Array
import Data.List (foldl')
import System.Environment (getArgs)

data Barrier = Entry | Exit deriving Eq

data Crossing = Crossing { site :: !Int, barrier :: !Barrier, plate :: String }

data CarPark = CarPark { occupied :: TVar Int, recentPlates :: TVar [String] }

newCarPark :: IO CarPark
newCarPark = CarPark <$> newTVarIO 0 <*> newTVarIO []

camera :: Int -> Crossing
camera i = Crossing (h `mod` 6) (if h `mod` 13 < 6 then Exit else Entry) (letters ++ show (h `mod` 1000))
  where
    h = foldl' (\a k -> (a * 131 + k) `mod` 999983) i [1 .. 70]
    letters = [ toEnum (65 + (h `div` d) `mod` 26) | d <- [1, 26, 676] ]

countCar :: CarPark -> Barrier -> STM ()
countCar p Entry = modifyTVar' (occupied p) (min 400 . (+ 1))
countCar p Exit  = modifyTVar' (occupied p) (max 0 . subtract 1)

notePlate :: CarPark -> String -> STM ()
notePlate p reg = modifyTVar' (recentPlates p) (take 10 . (reg :))

cross :: Array Int CarPark -> Crossing -> IO ()
cross parks c = atomically $ do
  let p = parks ! site c
  countCar p (barrier c)
  when (barrier c == Entry) (notePlate p (plate c))

sign :: CarPark -> IO String
sign p = do
  k <- readTVarIO (occupied p)
  regs <- readTVarIO (recentPlates p)
  return (show (400 - k) ++ " free; last in: " ++ unwords regs)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  parks <- listArray (0, 5) <$> mapM (const newCarPark) [0 .. 5 :: Int]
  forM_ [1 .. n] (cross parks . camera)
  mapM_ (\p -> sign p >>= putStrLn) parks
