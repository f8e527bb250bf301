-- Cuts keys for a master-key system, drawing from the sequence of allowed bittings.
module Main (main) where

import Control.Monad (forM_)
import Data.List (foldl')
import System.Environment (getArgs)

data Blank = Blank { stamp :: !Int, bitting :: !Int }

data Order = Order { customer :: String, quantity :: Int, deepestCut :: Int }

data Invoice = Invoice { keysCut :: !Int, brassRemoved :: !Int } deriving Show

depths :: Int -> [Int]
depths b = take 7 (map (`mod` 10) (iterate (`div` 10) b))

cuttable :: Blank -> Bool
cuttable b = and (zipWith (\x y -> abs (x - y) <= 6) ds (drop 1 ds))
  where ds = depths (bitting b)

nextBlank :: Blank -> Blank
nextBlank (Blank s b) = Blank (s + 1) ((b * 16807) `mod` 2147483647)

keyBook :: [Blank]
keyBook = filter cuttable (iterate nextBlank (Blank 1 90210))

charge :: Int -> Invoice -> Blank -> Invoice
charge limit (Invoice k brass) b =
  Invoice (k + 1) (brass + sum (map (min limit) (depths (bitting b))))

fulfil :: Order -> Invoice
fulfil o = foldl' (charge (deepestCut o)) (Invoice 0 0) (take (quantity o) keyBook)

sampleKey :: String -> String
sampleKey name = "#" ++ show (stamp b) ++ " " ++ concatMap show (depths (bitting b))
  where b = keyBook !! length name

orders :: Int -> [Order]
orders n = [Order "Grand Hotel" n 8, Order "Town Hall" (n `div` 100) 6]

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  forM_ (orders n) $ \o -> do
    putStrLn (customer o ++ ": " ++ show (fulfil o))
    putStrLn ("  sample " ++ sampleKey (customer o))
