import Data.Char (ord)
import Data.List (foldl')
import System.Environment (getArgs)

data Shift = Shift { worker :: !Int, minutes :: !Int }

rota :: Int -> [Shift]
rota n = [Shift (i `mod` 211) (240 + i * 37 `mod` 300) | i <- [1 .. n]]

wage :: Shift -> Integer
wage s = toInteger (minutes s * (25 + worker s `mod` 9))

slip :: Integer -> Shift -> (Integer, String)
slip paid s = (paid + wage s, show (worker s) ++ ":" ++ show (wage s))

digest :: Int -> String -> Int
digest = foldl' (\h c -> (h * 31 + ord c) `mod` 1000003)

issue :: Int -> Integer -> [Shift] -> IO (Int, Integer)
issue h paid [] = return (h, paid)
issue h paid (s : rest) = case slip paid s of
  (paid', text)
    | null text -> fail "empty payslip"
    | otherwise -> (issue $! digest h text) paid' rest

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  issue 0 0 (rota n) >>= print
