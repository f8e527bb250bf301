import System.Environment (getArgs)
import Text.Printf (printf)

data Probe = Probe { px, py, vx, vy :: !Double, notes :: Notes }
data Notes = Notes { closest :: Double, farthest :: Double }

radius :: Probe -> Double
radius p = sqrt (px p * px p + py p * py p)

observe :: Double -> Notes -> Notes
observe r s = Notes (min r (closest s)) (max r (farthest s))

advance :: Double -> Probe -> Probe
advance dt p = Probe (px p + dt * u) (py p + dt * v) u v (observe r (notes p))
  where
    r = radius p
    u = vx p - dt * px p / (r * r * r)
    v = vy p - dt * py p / (r * r * r)

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  let go :: Int -> Probe -> Probe
      go 0 p = p
      go k p = go (k - 1) $! advance 0.001 p
      end = go n (Probe 1 0 0 1.2 (Notes 1 1))
  printf "%.4f %.4f\n" (closest (notes end)) (farthest (notes end))
