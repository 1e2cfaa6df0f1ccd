from people.models.notifications import Notification
from people.models.relationships import Block, Follow, FriendRequest, Friendship
from people.models.users import ApiToken, User, Viewer

__all__ = [
    "ApiToken",
    "Block",
    "Follow",
    "FriendRequest",
    "Friendship",
    "Notification",
    "User",
    "Viewer",
]
