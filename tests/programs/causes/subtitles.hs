{-# LANGUAGE OverloadedStrings #-}
-- Renders subtitle tracks and prints the size and checksum for the delivery note.
module Main (main) where

import Control.Monad (forM_)
import qualified Data.ByteString as B
import Data.ByteString.Builder
import qualified Data.ByteString.Lazy as L
import Data.Word (Word32)
import System.Environment (getArgs)

data Cue = Cue { number :: !Int, startMs :: !Int, speech :: !B.ByteString }

data Receipt = Receipt { size :: !Int, checksum :: !Word32 } deriving Show

phrases :: [B.ByteString]
phrases =
  [ "I told you we should have turned left at the lighthouse, but nobody listens to me."
  , "[distant thunder; the shutters rattle and somebody runs down the stairs]"
  , "If the boat is not back by morning we shall have to tell the coastguard everything." ]

script :: Int -> Int -> [Cue]
script reel n = [ Cue i (i * 2300 + reel) (phrases !! ((i + reel) `mod` 3)) | i <- [(reel - 1) * n + 1 .. reel * n] ]

timestamp :: Int -> Builder
timestamp ms = intDec (ms `div` 60000) <> ":" <> intDec (ms `div` 1000 `mod` 60) <> "," <> intDec (ms `mod` 1000)

renderCue :: Cue -> Builder
renderCue c = mconcat
  [ intDec (number c), "\n", timestamp (startMs c), " --> ", timestamp (startMs c + 2000)
  , "\n", byteString (speech c), "\n\n" ]

renderTrack :: [Cue] -> L.ByteString
renderTrack = toLazyByteString . foldMap renderCue

receiptFor :: L.ByteString -> Receipt
receiptFor track = Receipt (fromIntegral (L.length track)) (L.foldl' mix 5381 track)
  where mix h w = h * 33 + fromIntegral w

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  forM_ [1 .. 3] $ \reel ->
    putStrLn ("reel " ++ show reel ++ ": " ++ show (receiptFor (renderTrack (script reel n))))
