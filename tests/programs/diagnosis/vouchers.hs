import qualified Data.ByteString as B
import qualified Data.ByteString.Char8 as C
import Data.List (foldl')
import Data.Word
import System.Environment (getArgs)

keystream :: Int -> B.ByteString
keystream seed = fst (B.unfoldrN 1500 step seed)
  where step s = let t = s * 6364136223846793005 + 1442695040888963407
                 in t `seq` Just (fromIntegral (t `div` 4294967296), t)

fingerprint :: B.ByteString -> Word32
fingerprint = B.foldl' (\h b -> h * 16777619 + fromIntegral b) 2166136261

mint :: Int -> B.ByteString
mint serial = C.pack (show (fingerprint (keystream serial)))

stock :: [B.ByteString] -> Int -> [B.ByteString]
stock codes serial = let c = mint serial in c `seq` c : codes

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  let codes = foldl' stock [] [1 .. n]
  C.putStrLn (maximum codes)
