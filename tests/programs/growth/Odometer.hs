-- A fleet tracker. Leaks: once its vehicles are registered, a lazy modifyIORef piles up thunks.
import Control.Exception (evaluate)
import Control.Monad (when)
import Data.Bits (shiftR, xor)
import Data.IORef
import Data.List (foldl')
import qualified Data.Map.Strict as M
import qualified Data.Text as T
import System.Environment (getArgs)

main :: IO ()
main = do
  distance <- newIORef 0
  fleet <- events 40000 M.empty $ \fleet i r ->
    if i <= 8000 then pure (M.insert i (T.pack ("van " ++ show r)) fleet) else do
      when (r `mod` 3 == 0) (modifyIORef distance (+ r `mod` 500))
      pure fleet
  readIORef distance >>= \d -> print (d, sum (fmap T.length fleet))

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000175 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
