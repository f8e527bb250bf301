import Control.Monad
import Foreign.C
import System.Environment (getArgs)

foreign import ccall unsafe "string.h strcmp" c_strcmp :: CString -> CString -> IO CInt

title :: Int -> String
title i = take 180 (cycle (show (i * 7919 `mod` 10007) ++ " nights at sea, "))

compareTitles :: String -> String -> IO Ordering
compareTitles a b = do
  x <- newCAString a
  y <- newCAString b
  (`compare` 0) <$!> c_strcmp x y

misfiled :: Int -> Int -> IO Int
misfiled count i = do
  order <- compareTitles (title i) (title (i + 1))
  return $! if order == GT then count + 1 else count

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  foldM misfiled 0 [1 .. n] >>= print
