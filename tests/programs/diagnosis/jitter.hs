import Control.Monad
import Data.Array.IO
import qualified Data.ByteString as B
import System.Environment (getArgs)

type Ring = IOArray Int B.ByteString

slots :: Int
slots = 600

packet :: Int -> B.ByteString
packet serial = B.map (+ fromIntegral serial) (B.replicate (3400 + serial `mod` 500) 7)

loudness :: B.ByteString -> Int
loudness = B.foldl' (\s b -> s + fromIntegral b) 0 . B.take 256

exchange :: Ring -> Int -> Int -> IO Int
exchange ring played serial = do
  old <- readArray ring (serial `mod` slots)
  writeArray ring (serial `mod` slots) $! packet serial
  return $! played + loudness old

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  ring <- newArray (0, slots - 1) B.empty
  foldM (exchange ring) 0 [1 .. n] >>= print
