-- Builds one kind of heap, prints its live bytes as the runtime counts them, and waits for a line.
--
--   Hoard KIND COUNT +RTS -T
{-# LANGUAGE BangPatterns #-}
module Main (main) where

import Control.Concurrent
import Control.Exception (evaluate)
import Control.Monad
import qualified Data.ByteString as B
import Data.IORef
import qualified Data.IntMap.Strict as IntMap
import qualified Data.Map.Strict as Map
import qualified Data.Sequence as Seq
import Foreign.StablePtr
import GHC.Compact
import GHC.Conc
import GHC.Stats
import System.Environment
import System.IO
import System.Mem
import System.Mem.Weak

data Account = Account !Int !Int

data Expression = Literal !Int | Negate !Expression | Add !Expression !Expression

-- Keeps its argument alive while the heap is looked at.
holding :: a -> IO ()
holding thing = do
  kept <- newIORef thing
  pause
  readIORef kept >>= void . evaluate
{-# NOINLINE holding #-}

pause :: IO ()
pause = do
  performMajorGC
  performMajorGC
  getRTSStats >>= print . gcdetails_live_bytes . gc
  hFlush stdout
  void getLine
{-# NOINLINE pause #-}

accounts :: Int -> Map.Map Int Account
accounts n = Map.fromDistinctAscList [(i, Account i n) | i <- [1000 .. 999 + n]]

tally :: IORef Int -> Int -> IO ()
tally total amount = modifyIORef total (+ amount)
{-# NOINLINE tally #-}

descend :: Int -> IO Int
descend 0 = pause >> return 0
descend n = descend (n - 1) >>= \below -> return $! below + n
{-# NOINLINE descend #-}

expression :: Int -> Expression
expression n
  | n < 2 = Literal n
  | otherwise = Add (Negate (expression (n `div` 2))) (expression (n - n `div` 2))

squares :: [Int]
squares = [i * i | i <- [1000 ..]]
{-# NOINLINE squares #-}

hoard :: String -> Int -> IO ()
hoard "map" n = evaluate (accounts n) >>= holding
hoard "two" n = do
  large <- newIORef $! accounts n
  small <- newTVarIO $! accounts (n `div` 10)
  holding (large, small)
hoard "thunks" n = do
  total <- newIORef 0
  mapM_ (tally total) [1 .. n]
  holding total
hoard "stack" n = descend n >>= void . evaluate
hoard "threads" n = do
  gate <- newEmptyMVar
  replicateM_ n (forkIO (readMVar gate))
  threadDelay 300000
  pause
  putMVar gate ()
hoard "constant" n = evaluate (sum (take n squares)) >> pause >> void (evaluate (squares !! n))
hoard "stable" n = evaluate (accounts n) >>= newStablePtr >> pause
hoard "weak" n = do
  key <- newIORef ()
  !value <- evaluate (accounts n)
  _ <- mkWeakIORef key (void (evaluate (Map.lookup n value)))
  _ <- mkWeakPtr value Nothing
  holding key
hoard "pinned" n = do
  let keep !kept i = do
        bytes <- evaluate (B.replicate 100 (fromIntegral i))
        return $! if i `mod` 8 == 0 then IntMap.insert i bytes kept else kept
  foldM keep IntMap.empty [1 .. n] >>= holding
hoard "queue" n = do
  let queue = foldl (\rest !i -> rest Seq.|> i) Seq.empty [1000 .. 999 + n]
  evaluate (Seq.length queue) >> holding queue
hoard "compact" n = compact (accounts n) >>= holding
hoard "tree" n = evaluate (expression n) >>= holding
hoard "secret" n = do
  secret <- getEnv "SECRET"
  let copies = [secret ++ show i | i <- [1 .. n]]
  evaluate (sum (map length copies)) >> holding copies
hoard "busy" n = do
  table <- newIORef $! accounts n
  forM_ [1 .. 3] $ \step -> forkIO $ forM_ [0, step ..] $ \i ->
    evaluate (Account i i) >>= \new -> atomicModifyIORef' table (\old -> (Map.insert (1000 + i `mod` n) new old, ()))
  holding table
hoard kind _ = fail ("no such kind: " ++ kind)

main :: IO ()
main = do
  [kind, count] <- getArgs
  mapM_ hGetBuffering [stdin, stdout] -- their buffers are then there before the heap is measured
  hoard kind (read count)
