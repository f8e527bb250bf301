import Data.Bits
import Data.List (foldl', maximumBy)
import Data.Ord (comparing)
import Data.Word
import System.Environment (getArgs)

data Plant = Seedling !Word64 | Cutting !Word64 !Int !Plant

genes :: Plant -> Word64
genes (Seedling g) = g
genes (Cutting g _ _) = g

yield :: Int -> Word64 -> Int
yield year g = popCount (g `xor` (fromIntegral (year `div` 50) * 0x9E3779B97F4A7C15))

propagate :: Int -> Plant -> Int -> Plant
propagate year p k = Cutting (complementBit (genes p) ((year * 13 + k * 17) `mod` 64)) year p

select :: Plant -> Int -> Plant
select p year = maximumBy (comparing (yield year . genes)) (map (propagate year p) [0 .. 3])

describe :: Plant -> String
describe (Seedling g) = show g
describe (Cutting g year p) = unwords [show g, "in", show year, "from", show (genes p)]

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  putStrLn (describe (foldl' select (Seedling 1) [1 .. n]))
