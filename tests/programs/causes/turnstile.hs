-- Counts passengers through the gates of a metro station.
module Main (main) where

import Data.IORef
import Control.Monad (forM_, when)
import System.Environment (getArgs)

data Ticket = Single | Season | Child | Expired deriving (Eq, Enum, Show)

data Passage = Passage { gate :: !Int, ticket :: !Ticket, inbound :: !Bool }

data Takings = Takings
  { admitted :: !Int
  , refused  :: !Int
  , byWay    :: !(Int, Int)
  } deriving Show

scramble :: Int -> Int
scramble n = go (60 :: Int) n
  where
    go 0 x = x
    go k x = go (k - 1) ((x * 48271 + 11) `rem` 2147483647)

readGate :: Int -> Passage
readGate tick = Passage (r `mod` 12) (toEnum (r `div` 12 `mod` 4)) (r `mod` 7 < 4)
  where r = scramble tick

fare :: Passage -> Int
fare p = case ticket p of
  Single -> 280 + 10 * (gate p `div` 6)
  Child  -> 140
  _      -> 0

admit :: Passage -> Takings -> Takings
admit p t
  | ticket p == Expired = t { refused = refused t + 1 }
  | otherwise = t { admitted = admitted t + 1, byWay = credit (byWay t) }
  where
    credit (ins, outs)
      | inbound p = (ins + fare p, outs)
      | otherwise = (ins, outs + fare p)

showProgress :: IORef Takings -> IO ()
showProgress ref = do
  t <- readIORef ref
  putStrLn (show (admitted t) ++ " through, " ++ show (refused t) ++ " refused")

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  ref <- newIORef (Takings 0 0 (0, 0))
  forM_ [1 .. n] $ \tick -> do
    modifyIORef' ref (admit (readGate tick))
    when (tick `mod` 250000 == 0) (showProgress ref)
  readIORef ref >>= print
