import Data.List (foldl')
import System.Environment (getArgs)

moves :: [Int] -> [[Int]]
moves [] = []
moves (h : rest) = [h - k : rest | k <- [1 .. min 3 h]] ++ map (h :) (moves rest)

winning :: [Int] -> Bool
winning = not . all winning . moves

deal :: Int -> [Int]
deal game = [1 + (game * p `mod` 101) `mod` 4 | p <- [17, 29, 43]]

score :: Int -> Int -> Int
score wins game
  | winning (deal game) = wins + 1
  | otherwise = wins

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (foldl' score 0 [1 .. n])
