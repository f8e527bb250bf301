-- One leak for each cause that a diagnosis knows. `Causes CAUSE` has the leak, and `Causes CAUSE fixed`
-- is the same code after the remedy that hp2chart gives for it.
{-# LANGUAGE BangPatterns #-}
module Main (main) where

import Control.Concurrent
import Control.Concurrent.STM
import Control.Exception
import Control.Monad
import qualified Data.ByteString.Char8 as B
import qualified Data.ByteString.Short as Short
import Data.IORef
import Data.List (foldl')
import qualified Data.Map.Strict as Map
import Foreign hiding (void)
import GHC.Compact
import System.Environment (getArgs)
import System.Mem.Weak

steps :: Int
steps = 40000

-- Stands for the useful work of one step.
work :: Int -> Int
work n = length (concatMap show [n .. n + 200])
{-# NOINLINE work #-}

each :: (Int -> IO a) -> IO ()
each step = forM_ [1 .. steps] $ \n -> evaluate (work n) >> step n

keepAll :: (Int -> a) -> IO ()
keepAll make = do
  kept <- newIORef []
  each $ \n -> let !new = make n in modifyIORef' kept (new :)
  readIORef kept >>= print . length

-- Uses the list twice, so that a constant one stays.
tickets :: [Int]
tickets = ticketsFrom 1

ticketsFrom :: Int -> [Int]
ticketsFrom first = map work [first .. first + steps]
{-# NOINLINE ticketsFrom #-}

countUp :: Int -> IO Int
countUp n = if n > steps then pure 0 else evaluate (work n) >>= \size -> (size +) <$!> countUp (n + 1)

leak :: String -> Bool -> IO ()
leak "thunk-chain" fixed = do
  total <- newIORef 0
  each $ \n -> (if fixed then modifyIORef' else modifyIORef) total (+ n)
  readIORef total >>= print
leak "closure-chain" fixed = do
  shift <- newIORef id
  each $ \n -> modifyIORef' shift $ \old -> if fixed then let !by = old n in (+ by) else \x -> old $! x + n
  readIORef shift >>= print . ($ 0)
leak "container" fixed = do
  table <- newIORef Map.empty
  each $ \n -> modifyIORef' table (Map.insert n n . if fixed then Map.delete (n - 100) else id)
  readIORef table >>= print . Map.size
leak "queue" fixed = do
  (unbounded, bounded) <- (,) <$> newChan <*> newTBQueueIO 100
  _ <- forkIO $ forever $ if fixed then atomically (readTBQueue bounded) else threadDelay 1000 >> readChan unbounded
  each $ if fixed then atomically . writeTBQueue bounded else writeChan unbounded
leak "constant" fixed = do
  first <- evaluate (work 0)
  print (foldl' (+) 0 (if fixed then ticketsFrom first else tickets))
  print (head (if fixed then ticketsFrom (first + 1) else tickets))
leak "slices" fixed = do
  titles <- newIORef []
  each $ \n -> when (n `mod` 10 == 0) $ do
    let !title = (if fixed then B.copy else id) (B.take 8 (B.replicate (8000 + n `mod` 7) 'x'))
    modifyIORef' titles (title :)
  readIORef titles >>= print . length
leak "fragmentation" fixed =
  let seal n = B.length (B.replicate (1000 + n `mod` 7) 'x') `seq` B.pack (show n)
   in if fixed then keepAll (Short.toShort . seal) else keepAll seal
leak "deep-stack" fixed =
  print =<< if fixed then foldM (\ !total n -> pure (total + work n)) 0 [1 .. steps] else countUp 1
leak "blocked-threads" fixed = do
  closing <- newEmptyMVar
  each $ \n -> when (n `mod` 10 == 0) $ forkIO (readMVar closing) >>= \thread -> yield >> when fixed (killThread thread)
  putMVar closing ()
leak "stable-pointers" fixed = each $ \n -> newStablePtr (replicate 3 $! n) >>= when fixed . freeStablePtr
leak "weak-pointers" fixed = do
  key <- newIORef ()
  each $ \n -> mkWeakIORef key (void (evaluate (work n))) >>= when fixed . finalize
  readIORef key
leak "compact-region" fixed = do
  region <- compact [0] >>= newIORef
  each $ \n -> when (n `mod` 10 == 0) $ do
    old <- readIORef region
    writeIORef region =<< if fixed then compact [n .. n + 50] else compactAdd old [n .. n + 50]
  readIORef region >>= print . length . getCompact
leak "late-finalizers" fixed = each $ \n -> when (n `mod` 200 == 0) $ do
  buffer <- newForeignPtr finalizerFree =<< mallocBytes 200000
  withForeignPtr buffer $ \bytes -> fillBytes bytes 1 200000 >> forM_ [n .. n + 200] (evaluate . work)
  when fixed (finalizeForeignPtr buffer)
leak "malloc" fixed = each $ \_ -> bracket (mallocBytes 400) (when fixed . free) $ \bytes -> fillBytes bytes 1 400
leak cause _ = fail ("no such cause: " ++ cause)

main :: IO ()
main = do
  cause : rest <- getArgs
  leak cause (rest == ["fixed"])
