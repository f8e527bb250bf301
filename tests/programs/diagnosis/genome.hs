import Data.Bits (shiftR)
import System.Environment (getArgs)

data Base = A | C | G | T deriving (Eq, Enum)

strand :: Int -> Int -> [Base]
strand 0 _ = []
strand n seed = base `seq` base : strand (n - 1) next
  where
    next = (seed * 1103515245 + 12345) `mod` 2147483648
    base = toEnum (next `shiftR` 16 `mod` 4)

-- Counts the runs made only of C and G.
outside :: [Base] -> Int
outside [] = 0
outside (b : rest)
  | b == C || b == G = 1 + inside rest
  | otherwise = outside rest

inside :: [Base] -> Int
inside [] = 0
inside (b : rest)
  | b == A || b == T = outside rest
  | otherwise = inside rest

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (outside (strand n 42))
