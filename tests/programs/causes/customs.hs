{-# LANGUAGE OverloadedStrings #-}
-- Screens cargo manifests and lists the consignments to be inspected.
module Main (main) where

import Control.Monad (foldM)
import qualified Data.ByteString.Char8 as B
import qualified Data.ByteString.Builder as BB
import qualified Data.ByteString.Lazy as L
import Data.List (foldl')
import qualified Data.Set as S
import System.Environment (getArgs)

data Declaration = Declaration { reference :: !B.ByteString, value :: !Int }

data Register = Register { flagged :: !(S.Set B.ByteString), duty :: !Int }

fetchManifest :: Int -> IO B.ByteString
fetchManifest ship = return $! L.toStrict (BB.toLazyByteString (foldMap row [1 .. 300]))
  where
    row k = "CN" <> BB.intDec (ship * 1000 + k) <> ";"
         <> BB.intDec ((ship * 31 + k * 7) `mod` 300) <> ";"
         <> BB.byteString "assorted machine parts, crated, not for resale, handle with care\n"

parseDeclaration :: B.ByteString -> Maybe Declaration
parseDeclaration line = case B.split ';' line of
  (ref : v : _) | Just (amount, _) <- B.readInt v -> Just (Declaration ref amount)
  _ -> Nothing

suspicious :: Declaration -> Bool
suspicious d = value d == 0

screen :: Register -> Declaration -> Register
screen r d
  | suspicious d = r { flagged = S.insert (reference d) (flagged r) }
  | otherwise    = r { duty = duty r + value d `div` 8 }

clearShip :: Register -> Int -> IO Register
clearShip r ship = do
  manifest <- fetchManifest ship
  return $! foldl' screen r [ d | Just d <- map parseDeclaration (B.lines manifest) ]

main :: IO ()
main = do
  [ships] <- map read <$> getArgs
  r <- foldM clearShip (Register S.empty 0) [1 .. ships]
  putStrLn ("duty: " ++ show (duty r))
  putStrLn ("flagged: " ++ show (S.size (flagged r)))
  mapM_ B.putStrLn (take 3 (S.toDescList (flagged r)))
