{-# LANGUAGE BangPatterns #-}
import System.Environment (getArgs)

data Heap = Empty | Node !Int !Int !Heap !Heap

meld :: Heap -> Heap -> Heap
meld Empty h = h
meld h Empty = h
meld a@(Node t k l r) b@(Node u _ _ _)
  | t <= u = Node t k (meld r b) l
  | otherwise = meld b a

arm :: Int -> Int -> Heap -> Heap
arm due token = meld (Node due token Empty Empty)

-- An alarm rings only if its token is still the current one.
expire :: Int -> Int -> Int -> Heap -> (Int, Heap)
expire now current !rung (Node t k l r)
  | t <= now = expire now current (rung + fromEnum (k == current)) (meld l r)
expire _ _ rung h = (rung, h)

serve :: Int -> Int -> Int -> Heap -> Int
serve end !now !rung !h
  | now > end = rung
  | otherwise = case expire now (now - 1) rung h of
      (rung', h') -> serve end (now + 1) rung' (arm (now + patience) now h')
  where patience = if now `mod` 10 == 0 then 1 else 86400000 + now * 31 `mod` 977

main :: IO ()
main = do
  [n] <- map read <$> getArgs
  print (serve n 1 0 Empty)
