-- Counts the requests for each page, and keeps the longest user agent that asked for it.
import Data.List (foldl')
import qualified Data.Map.Strict as Map
import System.Environment (getArgs)

data Page = Page { hits :: !Int, longest :: Int } deriving Show

record :: Map.Map String Page -> (String, String) -> Map.Map String Page
record pages (path, agent) = Map.insertWith merge path (Page 1 (length agent)) pages
  where merge new old = Page (hits old + 1) (max (longest old) (longest new))

request :: Int -> (String, String)
request i = ("/page/" ++ show (i `mod` 50), "agent-" ++ show (i * 31 `mod` 9973))

main :: IO ()
main = do
  [count] <- map read <$> getArgs
  print (Map.lookup "/page/7" (foldl' record Map.empty (map request [1 .. count])))
