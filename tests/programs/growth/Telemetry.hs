-- A metrics agent. Leaks: a deploy at 60% of the run puts request ids in its labels.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import Data.List (foldl')
import qualified Data.Map.Strict as M
import qualified Data.Text as T
import System.Environment (getArgs)

label :: Int -> Int -> T.Text
label i r | i > 24000 && r `mod` 3 == 0 = T.pack ("req=" ++ show r)
          | otherwise = T.pack ("host=" ++ show (i `mod` 3000))

main :: IO ()
main = do
  series <- events 40000 M.empty (\m i r -> pure (M.insertWith (+) (label i r) (1 :: Int) m))
  print (M.size series, maximum series)

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000175 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
