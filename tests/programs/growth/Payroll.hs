-- A payroll system. Does not leak: a saw-tooth with 5 teeth, as timesheets are cleared each pay day.
import Control.Exception (evaluate)
import Data.Bits (shiftR, xor)
import Data.List (foldl')
import System.Environment (getArgs)

data Shift = Shift !Int !Int

clockIn :: [Shift] -> Int -> Int -> IO [Shift]
clockIn shifts i r
  | i `mod` 8000 == 0 = pay shifts >> pure []
  | otherwise = (: shifts) <$> evaluate (Shift (r `mod` 12) (r `mod` 37))

pay :: [Shift] -> IO ()
pay shifts = print (sum [hours * rate | Shift hours rate <- shifts])

main :: IO ()
main = events 39000 [] clockIn >>= pay

-- | Run a handler over events 1..n, each with a pseudo-random payload that takes work to make.
events :: Int -> s -> (s -> Int -> Int -> IO s) -> IO s
events n start handle = getArgs >>= \args -> go (head (map read args ++ [1])) 1 start
  where
    go seed i s | i > n = pure s
                | otherwise = (handle s i $! payload seed i) >>= evaluate >>= go seed (i + 1)
    payload seed i = foldl' mix seed (show [1000000 + i .. 1000179 + i]) `mod` 1000000007
    mix h c = let x = (h + fromEnum c) * 6364136223846793005 in x `xor` shiftR x 29
