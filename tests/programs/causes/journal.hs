-- A stock book that journals its movements and checkpoints now and then.
module Main (main) where

import Control.Monad (forM_, when)
import Data.IORef
import qualified Data.IntMap.Strict as IM
import Data.List (foldl')
import System.Environment (getArgs)

data Movement = Received !Int !Int | Issued !Int !Int

data Book = Book
  { checkpointed :: !(IM.IntMap Int)
  , sinceThen    :: ![Movement]
  , entries      :: !Int
  }

movement :: Int -> Movement
movement i
  | even r    = Received (r `mod` 801) (1 + r `mod` 20)
  | otherwise = Issued (r `mod` 801) (1 + r `mod` 19)
  where r = foldl' (\x k -> (x * 75 + k) `mod` 65537) i [1 .. 12]

post :: Movement -> Book -> Book
post m b = m `seq` b { sinceThen = m : sinceThen b, entries = entries b + 1 }

replay :: IM.IntMap Int -> Movement -> IM.IntMap Int
replay stock (Received item k) = IM.insertWith (+) item k stock
replay stock (Issued item k)   = IM.adjust (max 0 . subtract k) item stock

checkpoint :: Book -> Book
checkpoint b = Book (foldl' replay (checkpointed b) (reverse (sinceThen b))) [] 0

record :: IORef Book -> Movement -> IO ()
record ref m = do
  modifyIORef' ref (post m)
  due <- (>= 20000) . entries <$> readIORef ref
  when due (modifyIORef' ref checkpoint)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  ref <- newIORef (Book IM.empty [] 0)
  forM_ [1 .. n] (record ref . movement)
  stock <- checkpointed . checkpoint <$> readIORef ref
  putStrLn (show (IM.size stock) ++ " items, " ++ show (sum stock) ++ " units")
