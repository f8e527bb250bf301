-- Small services whose heaps are hard to judge: `Services NAME SEED`. Those whose name begins with
-- "leak" keep what they should free. The seed varies their periods and sizes. ./score builds and
-- runs them all.
module Main (main) where

import Control.Concurrent
import Control.Exception (evaluate)
import Control.Monad
import Data.Bits (shiftR, xor)
import qualified Data.ByteString.Char8 as B
import Data.IORef
import qualified Data.IntMap.Strict as M
import Data.List (foldl')
import qualified Data.Sequence as Q
import System.Environment (getArgs)

requests :: Int
requests = 2000

random :: Int -> Int -> Int
random key limit = abs (stir (stir (stir key))) `mod` limit
  where stir x = let y = (x + 7046029254386353131) * 6364136223846793005 in y `xor` shiftR y 29

-- The work of one request, which keeps nothing.
work :: Int -> IO ()
work i = void (evaluate (foldl' (\a x -> a + length (show (x * i))) 0 [1 .. 3000 :: Int]))

-- Runs the requests, and holds the state to the end.
serve :: Foldable f => f a -> (f a -> Int -> IO (f a)) -> IO ()
serve start step = foldM (\s i -> work i >> step s i >>= evaluate) start [1 .. requests] >>= print . length

pureServe :: Foldable f => f a -> (f a -> Int -> f a) -> IO ()
pureServe start step = serve start (\s i -> pure (step s i))

push :: Int -> Int -> [Int] -> [Int]
push 0 _ xs = xs
push n i xs = let x = i + n + 1000 in x `seq` push (n - 1) i (x : xs)

table :: Int -> M.IntMap Int
table n = M.fromDistinctAscList [(k, k + 1000) | k <- [1 .. n]]

-- Holds a value for as long as an action runs.
holding :: Foldable f => f a -> IO () -> IO ()
holding value action = newIORef value >>= \ref -> evaluate (length value) >> action >> readIORef ref >>= print . length

-- A batch that is flushed every so many requests, beside a list that `keep` adds to.
batches :: Int -> Int -> (Int -> Int) -> IO ()
batches period size keep = do
  kept <- newIORef []
  serve [] $ \batch i -> do
    modifyIORef' kept (push (keep i) i)
    pure (if i `mod` period == 0 then [] else push size i batch)
  readIORef kept >>= print . length

newest :: Int -> Int -> M.IntMap Int -> Int -> M.IntMap Int
newest each limit m i = foldl' (\c k -> M.insert k k (M.delete (k - limit) c)) m [i * each .. i * each + each - 1]

run :: String -> Int -> IO ()
run name seed = case name of
  "leak-beside-table" -> holding (table 60000) (pureServe [] (\xs i -> push 1 i xs))
  "leak-into-table" -> pureServe (table 40000) (\m i -> foldl' (\c k -> M.insert (50000 + 2 * i + k) i c) m [0, 1])
  "leak-late" -> holding (table 20000) (pureServe [] (\xs i -> push (if i > by 1300 1600 then 40 else 0) i xs))
  "leak-under-batches" -> batches (by 120 300) 150 (const 12)
  "leak-under-big-batches" -> batches (by 100 200) 400 (const 15)
  "leak-late-under-batches" -> batches (by 60 140) 100 (\i -> if i > 1200 then 40 else 0)
  "leak-at-reload" -> pureServe [] (\xs i -> push (if i `mod` by 200 380 == 0 then 8000 else 0) i xs)
  "leak-in-bursts" -> pureServe [] (\xs i -> push (if dice i 90 == 0 then 500 + dice (-i) 3000 else 0) i xs)
  "leak-after-warm-up" -> pureServe [] (\xs i -> push (if i < by 200 600 then 80 else 5) i xs)
  "leak-faster-and-faster" -> pureServe [] (\xs i -> push (i `div` 40) i xs)
  "leak-thunks" -> newIORef (0 :: Int) >>= \r -> pureIO (\i -> forM_ [1 .. 10] (\k -> modifyIORef r (+ (i * k)))) >> readIORef r >>= print
  "leak-threads" -> newEmptyMVar >>= \gate -> pureIO (\_ -> forkIO (readMVar gate) >> yield) >> putMVar gate ()
  "leak-slices" -> serve [] (\xs i -> (: xs) <$> evaluate (B.take 8 (B.replicate (4000 + i) 'x')))
  "leak-under-noise" -> newIORef [] >>= \r -> serve [] (\xs i -> writeIORef r (push (dice i 8000) i []) >> readIORef r >>= evaluate >> pure (push 10 i xs))
  "leak-among-sessions" -> pureServe M.empty (\m i -> foldl' (\c k -> M.insert k k (if dice k 10 == 0 then c else M.delete (k - 4000) c)) m [i * 20 .. i * 20 + 19])
  "leak-after-loading" -> holding (push 80000 0 []) (mapM_ work [1 .. by 200 500]) >> pureServe [] (\xs i -> push 15 i xs)
  "cache-fills-early" -> pureServe M.empty (newest 20 (by 4000 12000))
  "cache-fills-late" -> pureServe M.empty (newest 20 (by 24000 32000))
  "vocabulary" -> pureServe M.empty (\m i -> foldl' (\c k -> M.insertWith (+) (dice k (by 8000 14000)) (1 :: Int) c) m [i * 20 .. i * 20 + 19])
  "one-step" -> holding (table 9000) (pureServe [] (\xs i -> push (if i == by 900 1850 then 30000 else 0) i xs))
  "two-steps" -> pureServe [] (\xs i -> push (if i `elem` [1, by 800 1100, by 1400 1750] then 15000 else 0) i xs)
  "plug-ins" -> pureServe [] (\xs i -> push (if i `elem` [by 50 150, by 300 400, by 550 700, by 900 1100] then 12000 else 0) i xs)
  "slow-step" -> pureServe [] (\xs i -> push (if i > by 900 1200 && i < by 1400 1600 then 60 else 0) i xs)
  "batches" -> batches (by 90 400) 150 (const 0)
  "few-batches" -> batches (by 600 900) 50 (const 0)
  "batches-and-warm-up" -> batches (by 90 250) 100 (\i -> if i < by 500 1000 then 30 else 0)
  "queue" -> pureServe Q.empty (\q i -> Q.drop 60 (foldl' (Q.|>) q (push (if dice i 100 == 0 then 1000 + dice (-i) 6000 else 5) i [])))
  "sessions" -> pureServe M.empty (\m i -> snd (M.split (i * 64) (foldl' (\c k -> M.insert ((i + dice (i * 64 + k) 300) * 64 + k) k c) m [1 .. dice (i `div` 40) 60])))
  "phases" -> forM_ [by 20 50, by 30 70, by 20 45] (\n -> foldM (\xs i -> work i >> evaluate (push n i xs)) [] [1 .. 650] >>= print . sum)
  "builds-then-drains" -> pureServe [] (\xs i -> if i < by 1200 1550 then push 30 i xs else drop 100 xs)
  "pool-doubles" -> pureServe [] (\xs i -> push (if i `elem` [30, 70, 150, 320, by 600 900] then 40 * i else 0) i xs)
  "streams" -> pureServe [] (\_ i -> push (dice i 3000) i [])
  _ -> fail ("no service " ++ name)
  where
    dice key = random (key * 1000 + seed)
    by low high = low + random (seed * 7919 + low + high) (high - low)
    pureIO step = forM_ [1 .. requests] (\i -> work i >> step i)

main :: IO ()
main = do
  [name, seed] <- getArgs
  run name (read seed)
