-- Dispensing desk: prescriptions are opened, checked and then closed.
module Main (main) where

import Data.Char (toUpper)
import Data.List (foldl')
import qualified Data.Map.Strict as M
import qualified Data.Set as S
import System.Environment (getArgs)

data Prescription = Prescription { serial :: !Int, drug :: !String, dose :: !Int }

data Desk = Desk
  { pending   :: !(M.Map Int Prescription)
  , byDrug    :: !(M.Map String (S.Set Int))
  , dispensed :: !Int
  }

formulary :: [String]
formulary = ["amoxicillin", "ibuprofen", "metformin", "ramipril", "salbutamol"]

incoming :: Int -> Prescription
incoming i = Prescription i (formulary !! (i * 7 `mod` 5)) (5 * (1 + i `mod` 9))

shelfCode :: Prescription -> String
shelfCode = map toUpper . drug

openScript :: Prescription -> Desk -> Desk
openScript p d = d
  { pending = M.insert (serial p) p (pending d)
  , byDrug  = M.insertWith S.union (shelfCode p) (S.singleton (serial p)) (byDrug d)
  }

closeScript :: Int -> Desk -> Desk
closeScript k d = case M.lookup k (pending d) of
  Nothing -> d
  Just p  -> Desk
    { pending   = M.delete k (pending d)
    , byDrug    = M.adjust (S.delete k) (drug p) (byDrug d)
    , dispensed = dispensed d + dose p
    }

recall :: String -> Desk -> [Prescription]
recall code d = M.elems (M.restrictKeys (pending d) (M.findWithDefault S.empty code (byDrug d)))

serve :: Desk -> Int -> Desk
serve d i = closeScript (i - 40) (openScript (incoming i) d)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  let desk = foldl' serve (Desk M.empty M.empty 0) [1 .. n]
  putStrLn ("milligrams dispensed: " ++ show (dispensed desk))
  putStrLn ("to recall: " ++ show (map serial (recall "RAMIPRIL" desk)))
