-- A symbol interner. Does not leak: skewed names from a bounded vocabulary give ever slower growth.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import Data.List (foldl')
import qualified Data.Map.Strict as M
import qualified Data.Text as T
import System.Environment (getArgs)

identifier :: Int -> T.Text
identifier r = T.pack ("name" ++ show (r `div` 1000 `mod` (2 + r `mod` 1000 * 5)))

intern :: M.Map T.Text Int -> T.Text -> M.Map T.Text Int
intern table name = M.insertWith (\_ old -> old) name (M.size table) table

main :: IO ()
main = events 50000 M.empty (\table _ r -> pure (intern table (identifier r))) >>= print . M.size

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000140 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
