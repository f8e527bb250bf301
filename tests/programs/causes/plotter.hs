-- Drives a pen plotter whose driver hands back an opaque cookie with each finished job.
module Main (main) where

import Control.Monad (forM_)
import Data.Array.Unboxed
import Data.IORef
import Foreign.Ptr (Ptr)
import Foreign.StablePtr
import System.Environment (getArgs)

data Drawing = Drawing { sheet :: !Int, pen :: !Int, outline :: !(UArray Int Double) }

data Completion = Finished (Ptr ()) | OutOfInk (Ptr ())

data Tally = Tally { inked :: !Double, spoiled :: !Int } deriving Show

sketch :: Int -> Drawing
sketch i = Drawing i (i `mod` 5) (listArray (0, 119) (map radius [0 .. 119]))
  where radius k = 50 + 20 * sin (fromIntegral (i + k :: Int) / 9)

submit :: Drawing -> IO Completion
submit d = do
  cookie <- castStablePtrToPtr <$> (newStablePtr $! d)
  return (if pen d < 2 then OutOfInk cookie else Finished cookie)

penTravel :: Drawing -> Double
penTravel d = sum [ abs (o ! k - o ! (k - 1)) | k <- [1 .. snd (bounds o)] ]
  where o = outline d

onCompletion :: IORef Tally -> Completion -> IO ()
onCompletion tally (Finished cookie) = do
  let sp = castPtrToStablePtr cookie
  d <- deRefStablePtr sp
  freeStablePtr sp
  modifyIORef' tally (\t -> t { inked = inked t + penTravel d })
onCompletion tally (OutOfInk cookie) = do
  d <- deRefStablePtr (castPtrToStablePtr cookie)
  modifyIORef' tally (\t -> t { spoiled = spoiled t + 1 + sheet d `mod` 2 })

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  tally <- newIORef (Tally 0 0)
  forM_ [1 .. n] $ \i -> submit (sketch i) >>= onCompletion tally
  readIORef tally >>= print
