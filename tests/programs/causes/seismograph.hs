{-# LANGUAGE ScopedTypeVariables #-}
-- Polls a ground sensor, carrying on when a frame is damaged.
module Main (main) where

import Control.Exception
import Control.Monad (when)
import Data.Bits (popCount, xor, shiftR)
import Data.IORef
import Data.List (foldl')
import System.Environment (getArgs)

data BadFrame = BadFrame Int deriving Show
instance Exception BadFrame

data Station = Station
  { clock :: IORef Int, tremors :: IORef Int, dropped :: IORef Int, lastTick :: Int }

groundMotion :: Int -> Int
groundMotion t = foldl' stir t [1 .. 90]
  where stir x k = ((x `xor` (x `shiftR` 7)) * 2654435761 + k) `mod` 1000003

readFrame :: Station -> IO (Maybe Int)
readFrame st = do
  modifyIORef' (clock st) (+ 1)
  t <- readIORef (clock st)
  let v = groundMotion t
  when (popCount v > 15) (throwIO (BadFrame t))
  return (if t > lastTick st then Nothing else Just v)

assess :: Station -> Int -> IO ()
assess st v = when (v > 990000) (modifyIORef' (tremors st) (+ 1))

listen :: Station -> IO ()
listen st = handle recover $ do
  frame <- readFrame st
  case frame of
    Nothing -> return ()
    Just v  -> assess st v >> listen st
  where
    recover (_ :: BadFrame) = modifyIORef' (dropped st) (+ 1) >> listen st

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  st <- Station <$> newIORef 0 <*> newIORef 0 <*> newIORef 0 <*> pure n
  listen st
  readIORef (tremors st) >>= \k -> putStrLn ("tremors: " ++ show k)
  readIORef (dropped st) >>= \k -> putStrLn ("damaged frames: " ++ show k)
