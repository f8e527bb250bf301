import Data.List (foldl')
import qualified Data.Map.Strict as M
import System.Environment (getArgs)

data Review = Review { film :: !String, stars :: !Int }

reviews :: Int -> [Review]
reviews n = map one [1 .. n]
  where one i = Review ("film-" ++ show (i * i `mod` 83)) (1 + i `mod` 5)

merge :: (Int, Int) -> (Int, Int) -> (Int, Int)
merge (a, b) (c, d) = (a + c, b + d)

tally :: M.Map String (Int, Int) -> Review -> M.Map String (Int, Int)
tally m r = M.insertWith merge (film r) (stars r, 1) m

average :: (Int, Int) -> Double
average (s, k) = fromIntegral s / fromIntegral k

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  let table = foldl' tally M.empty (reviews n)
  mapM_ print (take 3 (M.toList (M.map average table)))
