-- A query engine. Leaks: prepared statements are never closed, under heavy noise from result sets.
import Control.Exception (evaluate)
import Data.Array.IO
import Data.Bits (shiftR, xor)
import Data.List (foldl')
import qualified Data.Text as T
import System.Environment (getArgs)

data Engine = Engine { result :: !(IOUArray Int Int), statements :: ![T.Text] }

query :: Engine -> Int -> Int -> IO Engine
query e i r
  | i `mod` 60 == 0 = (\rows -> e { result = rows }) <$> newArray (0, r `mod` 200000) r
  | r `mod` 4 == 0 = (\q -> e { statements = q : statements e }) <$> evaluate (T.pack ("SELECT " ++ show r))
  | otherwise = pure e

main :: IO ()
main = do
  none <- newArray (0, 0) 0
  e <- events 30000 (Engine none []) query
  getBounds (result e) >>= \b -> print (b, sum (map T.length (statements e)))

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000233 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
