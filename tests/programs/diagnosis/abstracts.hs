import Control.Monad
import qualified Data.Text as T
import System.Environment (getArgs)

data Entry = Entry { number :: !Int, wordCount :: Int }

article :: Int -> [T.Text]
article i = [T.pack (show (i * k `mod` 1009)) | k <- [1 .. 150 + i `mod` 60]]

acceptable :: [T.Text] -> Bool
acceptable = all (\w -> T.length w < 12)

catalogue :: Int -> [T.Text] -> Entry
catalogue i body = Entry i (length (filter ((> 2) . T.length) body))

ingest :: [Entry] -> Int -> IO [Entry]
ingest shelf i = do
  let body = article i
      entry = catalogue i body
  if acceptable body then entry `seq` return (entry : shelf) else return shelf

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  shelf <- foldM ingest [] [1 .. n]
  print (maximum [(wordCount e, number e) | e <- shelf])
