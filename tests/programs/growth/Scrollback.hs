-- A terminal. Does not leak: its scrollback fills at 20% of the run.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import Data.List (foldl')
import qualified Data.Sequence as Q
import qualified Data.Text as T
import System.Environment (getArgs)

main :: IO ()
main = do
  screen <- events 35000 Q.empty $ \ls _ r -> do
    line <- evaluate (T.replicate (1 + r `mod` 5) (T.pack (show r)))
    pure (Q.take 7000 (line Q.<| ls))
  print (sum (fmap T.length screen))

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000200 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
