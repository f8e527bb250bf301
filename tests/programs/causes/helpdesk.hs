-- A pool of agents works through support tickets.
module Main (main) where

import Control.Concurrent
import Control.Concurrent.STM
import Control.Monad (forM_, replicateM, replicateM_)
import Data.List (foldl')
import qualified Data.Map.Strict as M
import qualified Data.Text as T
import System.Environment (getArgs)

data Ticket = Ticket { ticketNo :: !Int, subject :: !T.Text }

data Topic = Billing | Login | Delivery | Other deriving (Eq, Ord, Show)

compose :: Int -> Ticket
compose i = Ticket i (T.pack (unwords ["problem", "with", about, "number", show i]))
  where about = ["invoice", "password", "parcel", "something"] !! (i * i `mod` 7 `mod` 4)

triage :: Ticket -> Topic
triage t = foldl' pick Other (map T.unpack (T.words (subject t)))
  where
    pick _ "invoice"  = Billing
    pick _ "password" = Login
    pick _ "parcel"   = Delivery
    pick other _      = other

agent :: Chan (Maybe Ticket) -> QSem -> TVar (M.Map Topic Int) -> IO ()
agent inbox room board = readChan inbox >>= maybe (return ()) answer
  where
    answer t = do
      atomically (modifyTVar' board (M.insertWith (+) (triage t) (1 + ticketNo t `mod` 3)))
      signalQSem room
      agent inbox room board

hire :: IO () -> IO (MVar ())
hire work = do
  gone <- newEmptyMVar
  _ <- forkFinally work (\_ -> putMVar gone ())
  return gone

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  inbox <- newChan
  room <- newQSem 5000
  board <- newTVarIO M.empty
  staff <- replicateM 1500 (hire (agent inbox room board))
  forM_ [1 .. n] $ \i -> waitQSem room >> (writeChan inbox . Just $! compose i)
  replicateM_ (length staff) (writeChan inbox Nothing)
  mapM_ takeMVar staff
  readTVarIO board >>= print . M.toList
