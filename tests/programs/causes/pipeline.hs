-- Works out the pressure lost along oil pipelines from their section surveys.
module Main (main) where

import Control.Monad (forM_)
import System.Environment (getArgs)
import Text.Printf (printf)

data Section = Section { metres :: !Double, bore :: !Double, rise :: !Double }

data Fluid = Fluid { fluidName :: String, density :: !Double, viscosity :: !Double }

fluids :: [Fluid]
fluids =
  [ Fluid "light crude" 830 0.006, Fluid "heavy crude" 930 0.09
  , Fluid "diesel" 850 0.003, Fluid "kerosene" 800 0.0016 ]

survey :: Int -> Int -> [Section]
survey route n = [ section (fromIntegral i) | i <- [route .. route + n - 1] ]
  where section x = Section (12 + sin x) (0.6 + 0.01 * cos (x / 50)) (0.2 * sin (x / 300))

friction :: Fluid -> Section -> Double
friction f s
  | reynolds < 2300 = 64 / reynolds
  | otherwise       = 0.316 / reynolds ** 0.25
  where reynolds = density f * 1.8 * bore s / viscosity f

sectionLoss :: Fluid -> Section -> Double
sectionLoss f s =
  friction f s * metres s / bore s * density f * 1.62 + density f * 9.81 * rise s

lineLoss :: Fluid -> [Section] -> Double
lineLoss _ []       = 0
lineLoss f (s : ss) = sectionLoss f s + lineLoss f ss

pumpsNeeded :: Double -> Int
pumpsNeeded pascals = ceiling (pascals / 6.0e6)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  forM_ (zip [1 ..] fluids) $ \(route, f) -> do
    let loss = lineLoss f (survey route n)
    printf "%-12s %.0f bar, %d pumps\n" (fluidName f) (loss / 1e5) (pumpsNeeded loss)
