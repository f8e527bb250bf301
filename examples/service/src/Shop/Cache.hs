-- A bounded first-in first-out cache.
module Shop.Cache (Cache, newCache, cached) where

import Control.Concurrent.STM
import Data.ByteString.Short (ShortByteString)
import qualified Data.IntMap.Strict as IntMap
import Data.Sequence (Seq (..), (|>))
import qualified Data.Sequence as Seq

data State = State !(IntMap.IntMap ShortByteString) !(Seq Int)
data Cache = Cache !Int !(TVar State)

newCache :: Int -> IO Cache
newCache limit = Cache limit <$> newTVarIO (State IntMap.empty Seq.empty)

cached :: Cache -> Int -> IO ShortByteString -> IO ShortByteString
cached (Cache limit var) key make = do
  State table _ <- readTVarIO var
  case IntMap.lookup key table of
    Just hit -> pure hit
    Nothing  -> do
      value <- make
      value `seq` atomically (modifyTVar' var (insert limit key value))
      pure value

insert :: Int -> Int -> ShortByteString -> State -> State
insert limit key value s@(State table order)
  | IntMap.member key table = s
  | Seq.length order >= limit, old :<| rest <- order = State (IntMap.insert key value (IntMap.delete old table)) (rest |> key)
  | otherwise = State (IntMap.insert key value table) (order |> key)
