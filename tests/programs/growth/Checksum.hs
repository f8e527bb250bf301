-- An Adler-32 checksum. Does not leak: it streams its blocks in constant space.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import qualified Data.ByteString.Char8 as B
import Data.List (foldl')
import System.Environment (getArgs)

data Adler = Adler !Int !Int

feed :: Adler -> Char -> Adler
feed (Adler a b) c = let a' = (a + fromEnum c) `mod` 65521 in Adler a' ((b + a') `mod` 65521)

main :: IO ()
main = do
  Adler a b <- events 40000 (Adler 1 0) (\s _ r -> pure (B.foldl' feed s (B.pack (show r))))
  print (b * 65536 + a)

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000175 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
