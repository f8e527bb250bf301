-- A video encoder. Leaks: a seek index grows under a much larger saw-tooth of buffered frames.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import qualified Data.ByteString.Char8 as B
import qualified Data.IntMap.Strict as IM
import Data.List (foldl')
import System.Environment (getArgs)

data Encoder = Encoder { frames :: ![B.ByteString], seeks :: !(IM.IntMap Int), written :: !Int }

encode :: Encoder -> Int -> Int -> IO Encoder
encode e i r
  | i `mod` 3700 == 0 = pure e { frames = [], written = written e + sum (map B.length (frames e)) }
  | i `mod` 10 == 0 = do
      frame <- evaluate (B.replicate (4000 + r `mod` 2000) 'f')
      pure e { frames = frame : frames e, seeks = IM.insert i (written e + r) (seeks e) }
  | otherwise = pure e

main :: IO ()
main = do
  e <- events 48000 (Encoder [] IM.empty 0) encode
  print (written e, sum (seeks e))

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000145 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
