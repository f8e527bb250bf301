-- Builds an index of a word list and answers anagram clues from it.
module Main (main) where

import Data.List (foldl', sort)
import qualified Data.Map.Strict as M
import qualified Data.Text as T
import System.Environment (getArgs)

data Entry = Entry { spelling :: !T.Text, rivals :: !Int }

data Score = Score { solved :: !Int, ambiguous :: !Int, letters :: !Int } deriving Show

coin :: Int -> String
coin seed = take (5 + seed `mod` 4) (map letter (drop 1 (iterate next seed)))
  where
    next x = (x * 48271 + 7) `mod` 2147483647
    letter x = toEnum (97 + x `div` 64 `mod` 26)

signature :: String -> T.Text
signature = T.pack . sort

dictionary :: M.Map T.Text Entry
dictionary = foldl' add M.empty (map coin [1 .. 70000])
  where
    add m w = M.insertWith merge (signature w) (Entry (T.pack w) 0) m
    merge _ old = old { rivals = rivals old + 1 }

clue :: Int -> String
clue i = reverse (coin (1 + i * 37 `mod` 90000))

attempt :: Score -> String -> Score
attempt s jumble = case M.lookup (signature jumble) dictionary of
  Nothing -> s
  Just e  -> Score
    { solved    = solved s + 1
    , ambiguous = ambiguous s + signum (rivals e)
    , letters   = letters s + T.length (spelling e)
    }

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (foldl' attempt (Score 0 0 0) (map clue [1 .. n]))
