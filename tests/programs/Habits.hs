-- A program for trying --run and --diagnose on. It takes its arguments as steps, in order:
--   leak N   keep N more entries       work N   allocate, and keep nothing
--   lines    keep an entry for each line of standard input
--   prompt   read a line from the terminal         idle   wait for ever
--   listen   open a socket of its own, to which nobody connects
--   creep    work for ever, and keep a little of it
-- It adds its arguments to the file "started".
module Main (main) where

import Control.Concurrent (threadDelay)
import Control.Exception (evaluate)
import Control.Monad (forM_, forever)
import Data.IORef
import qualified Data.IntMap.Strict as IntMap
import Foreign
import Foreign.C
import System.Environment (getArgs)
import System.IO

foreign import ccall "socket" socket :: CInt -> CInt -> CInt -> IO CInt
foreign import ccall "bind" bind :: CInt -> Ptr CShort -> CInt -> IO CInt
foreign import ccall "listen" listen :: CInt -> CInt -> IO CInt

-- An address that is only the family AF_UNIX has Linux choose a name.
openSocket :: IO CInt
openSocket = socket 1 1 0 >>= \fd -> with 1 (\family -> bind fd family 2) >> listen fd 1

digits :: Int -> Int
digits n = length (concatMap show [n .. n + 4])
{-# NOINLINE digits #-}

main :: IO ()
main = do
  table <- newIORef IntMap.empty
  arguments <- getArgs
  let keep count = forM_ [1 .. count] $ \key -> modifyIORef' table (IntMap.insert key (digits key))
      run ("leak" : count : rest) = keep (read count) >> run rest
      run ("work" : count : rest) = forM_ [1 .. read count] (evaluate . digits) >> run rest
      run ("lines" : rest) = getContents >>= keep . length . lines >> run rest
      run ("prompt" : rest) = withFile "/dev/tty" ReadMode hGetLine >>= putStrLn >> run rest
      run ("listen" : rest) = openSocket >> run rest
      run ("creep" : _) = forM_ [1 ..] $ \key -> mapM_ (evaluate . digits) [key .. key + 50] >> modifyIORef' table (IntMap.insert key key)
      run ("idle" : _) = forever (threadDelay 20000)
      run [] = pure ()
      run (step : _) = fail ("no such step: " ++ step)
  appendFile "started" (unwords arguments ++ "\n")
  run arguments
  readIORef table >>= print . IntMap.size
