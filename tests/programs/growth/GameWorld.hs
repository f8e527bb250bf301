-- A game server. Does not leak: four zones each add a level as they open, then it is flat for the last 30%.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import Data.List (foldl')
import qualified Data.Map.Strict as M
import System.Environment (getArgs)

data Entity = Entity !Int !Int

opening :: Int -> Bool
opening i = any (\t -> i > t && i <= t + 2500) [0, 8000, 17000, 25500]

tick :: M.Map Int Entity -> Int -> Int -> IO (M.Map Int Entity)
tick world i r
  | opening i = pure (M.insert (M.size world) (Entity r i) world)
  | otherwise = pure (M.adjust (\(Entity x y) -> Entity (x + 1) y) (r `mod` M.size world) world)

main :: IO ()
main = do
  world <- events 40000 M.empty tick
  print (sum [x + y | Entity x y <- M.elems world])

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000175 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
