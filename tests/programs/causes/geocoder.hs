-- Looks up postcodes, keeping recent answers.
module Main (main) where

import Control.Monad (forM_)
import Control.Monad.State.Strict
import qualified Data.IntMap.Strict as IM
import Data.List (foldl')
import Data.Sequence (Seq, ViewL (..), (|>))
import qualified Data.Sequence as Seq
import System.Environment (getArgs)

data Place = Place { latitude :: !Double, longitude :: !Double }

data Cache = Cache { places :: !(IM.IntMap Place), arrivals :: !(Seq Int), hits :: !Int, drift :: !Double }

capacity :: Int
capacity = 60000

locate :: Int -> Place
locate code = Place (refine 50) (refine 2)
  where refine x0 = foldl' (\x k -> x + sin (fromIntegral (code + k)) / 9) x0 [1 .. 4]

evict :: Cache -> Cache
evict c = case Seq.viewl (arrivals c) of
  old :< rest | Seq.length rest >= capacity -> c { places = IM.delete old (places c), arrivals = rest }
  _ -> c

resolve :: Int -> State Cache Place
resolve code = do
  c <- get
  case IM.lookup code (places c) of
    Just p -> (put $! c { hits = hits c + 1 }) >> return p
    Nothing -> do
      let p = locate code
      put $! evict c { places = IM.insert code p (places c), arrivals = arrivals c |> code }
      return p

request :: Int -> Int
request i = if i `mod` 4 == 0 then i `mod` 500 else i `div` 2 * 3

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  let work = forM_ [1 .. n] $ \i -> do
        p <- resolve (request i)
        modify' (\c -> c { drift = drift c + latitude p - longitude p })
      final = execState work (Cache IM.empty Seq.empty 0 0)
  print (hits final, IM.size (places final), drift final)
