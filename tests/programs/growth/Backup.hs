-- A backup tool. Does not leak: it scans, hashes and uploads four volumes, each phase freeing the last.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import Data.List (foldl')
import qualified Data.Set as S
import qualified Data.Text as T
import System.Environment (getArgs)

volume :: Int -> IO ()
volume files = do
  paths <- events files [] $ \ps _ r -> (: ps) <$> evaluate (T.pack ("/srv/data/" ++ show r))
  (_, hashes) <- events files (paths, S.empty) $ \(ps, hs) _ r ->
    (,) <$> evaluate (drop 1 ps) <*> evaluate (S.insert (r + T.length (head ps)) hs)
  left <- events (files `div` 2) hashes (\hs _ _ -> pure (S.drop 2 hs))
  print (S.size left)

main :: IO ()
main = mapM_ volume [3000, 5000, 2400, 5600]

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000175 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
