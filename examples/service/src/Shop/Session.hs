module Shop.Session (Sessions, newSessions, touch, describe) where

import Control.Concurrent.STM
import qualified Data.Map.Strict as Map
import Data.Text (Text)

data Session = Session { visits :: Int, lastPage :: Text }

newtype Sessions = Sessions (TVar (Map.Map Int Session))

newSessions :: IO Sessions
newSessions = Sessions <$> newTVarIO Map.empty

-- | Records that a user has opened a page.
touch :: Sessions -> Int -> Text -> IO ()
touch (Sessions var) user page =
  atomically $ modifyTVar' var $ Map.alter (Just . visit page) user

visit :: Text -> Maybe Session -> Session
visit page Nothing  = Session 1 page
visit page (Just s) = s { visits = visits s + 1, lastPage = page }

describe :: Sessions -> Int -> IO (Maybe (Int, Text))
describe (Sessions var) user =
  fmap (\s -> (visits s, lastPage s)) . Map.lookup user <$> readTVarIO var
