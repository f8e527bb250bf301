import Control.Monad
import Data.Array.IO
import Data.IORef
import System.Environment (getArgs)

type Theme = IORef [Int -> IO ()]
type Surface = IOUArray Int Int

onThemeChange :: Theme -> (Int -> IO ()) -> IO ()
onThemeChange theme f = modifyIORef' theme (f :)

newSurface :: Int -> IO Surface
newSurface seed = newListArray (0, 199) [seed * k `mod` 256 | k <- [0 ..]]

openDialog :: Theme -> Int -> IO Int
openDialog theme i = do
  surface <- newSurface i
  onThemeChange theme (writeArray surface 0)
  pixels <- getElems surface
  return $! sum pixels

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  theme <- newIORef []
  ink <- foldM (\s i -> (s +) <$!> openDialog theme i) 0 [1 .. n]
  readIORef theme >>= mapM_ ($ 255)
  print ink
