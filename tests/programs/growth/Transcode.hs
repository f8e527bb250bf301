-- A document converter. Does not leak: byte strings become text at a constant total.
import Control.Exception (evaluate)
import Control.Monad (forM)
import Data.Bits (shiftR, xor)
import qualified Data.ByteString.Char8 as B
import Data.List (foldl')
import qualified Data.Text as T
import System.Environment (getArgs)

data Corpus = Corpus ![B.ByteString] ![T.Text]

convert :: Corpus -> Int -> Int -> IO Corpus
convert (Corpus (raw : rest) done) i _ | i `mod` 60 == 0 =
  (\t -> Corpus rest (t : done)) <$> evaluate (T.copy (T.pack (B.unpack (B.takeWhile (/= '\0') raw))))
convert corpus _ _ = pure corpus

main :: IO ()
main = do
  files <- forM [1 .. 400] $ \k -> evaluate (B.replicate (2000 + k `mod` 20) 'a' <> B.replicate 2000 '\0')
  Corpus _ texts <- events 24000 (Corpus files []) convert
  print (sum (map T.length texts))

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000291 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
