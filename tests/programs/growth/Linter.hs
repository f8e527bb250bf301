-- A linter. Leaks: warnings of many kinds are kept, and released only by the summary in the last few percent.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import Data.IORef
import qualified Data.IntSet as IS
import Data.List (foldl')
import qualified Data.Sequence as Q
import qualified Data.Text as T
import System.Environment (getArgs)

data Warning = Unused !Int | Shadow !Int !Int | TooLong !T.Text | Tabs !IS.IntSet | Cycle ![Int] | Score !Double

warn :: Int -> Warning
warn r = [unused, shadow, tooLong, tabs, cyclic, score] !! (r `mod` 6)
  where unused = Unused r; shadow = Shadow r (r + 4); tooLong = TooLong (T.pack (show r))
        tabs = Tabs (IS.singleton r); cyclic = Cycle [r, r]; score = Score (fromIntegral r)

main :: IO ()
main = do
  warnings <- events 32000 Q.empty (\ws _ r -> (ws Q.|>) <$> evaluate (warn r))
  unused <- newIORef 0
  _ <- events 1000 warnings $ \ws _ _ -> do
    modifyIORef' unused (+ sum [n | Unused n <- foldr (:) [] (Q.take 32 ws)])
    pure (Q.drop 32 ws)
  readIORef unused >>= print

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000212 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
