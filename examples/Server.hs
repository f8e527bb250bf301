-- A server that answers each line of its standard input, and remembers its clients' sessions.
-- It never lets one expire, unless it is run with --fixed.
module Main (main) where

import Control.Concurrent (threadDelay)
import qualified Data.IntMap.Strict as Map
import Data.List (foldl')
import System.Environment (getArgs)
import System.IO (isEOF)

data Session = Session !Int !Int

respond :: Int -> String -> Int
respond client request = foldl' (+) 0 (map (length . show) [client .. client + 2000 + length request])

serve :: Bool -> Int -> Map.IntMap Session -> IO ()
serve expires client sessions = do
  over <- isEOF
  if over
    then print (Map.size sessions)
    else do
      answer <- respond client <$> getLine
      print answer
      if client `mod` 20 == 0 then threadDelay 1000 else pure ()
      let kept = if expires then Map.delete (client - 100) sessions else sessions
      serve expires (client + 1) $! Map.insert client (Session client answer) kept

main :: IO ()
main = do
  arguments <- getArgs
  serve ("--fixed" `elem` arguments) 0 Map.empty
