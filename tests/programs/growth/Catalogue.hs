-- A product catalogue. Leaks: a tiny set of failed searches beside a large steady table.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import Data.List (foldl')
import qualified Data.Map.Strict as M
import qualified Data.Set as S
import qualified Data.Text as T
import System.Environment (getArgs)

data Product = Product { price :: !Int, title :: !T.Text }

main :: IO ()
main = do
  products <- evaluate (M.fromList [(k, Product (k * 3) (T.pack ("SKU" ++ show k))) | k <- [1 .. 15000 :: Int]])
  failed <- events 40000 S.empty $ \failed _ r ->
    pure (maybe (S.insert r failed) (const failed) (M.lookup (r `mod` 15600) products))
  print (S.size failed, sum [price p + T.length (title p) | p <- M.elems products])

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000175 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
