-- An autoscaling thread pool. Does not leak: the number of workers is a bounded random walk.
import Control.Concurrent
import Control.Exception (evaluate)
import Control.Monad (void)
import Data.Bits (shiftR, xor)
import qualified Data.ByteString.Char8 as B
import Data.List (foldl')
import System.Environment (getArgs)

hire :: Int -> IO (MVar ())
hire r = do
  stop <- newEmptyMVar
  scratch <- evaluate (B.replicate 4000 (toEnum (r `mod` 128)))
  _ <- forkIO (takeMVar stop >> void (evaluate (B.count 'x' scratch)))
  pure stop

scale :: [MVar ()] -> Int -> Int -> IO [MVar ()]
scale pool _ r
  | even r && length pool < 170 = (: pool) <$> hire r <* yield
  | odd r && length pool > 50 = putMVar (head pool) () >> yield >> pure (tail pool)
  | otherwise = pure pool

main :: IO ()
main = mapM hire [1 .. 110] >>= \pool -> events 30000 pool scale >>= print . length

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000233 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
