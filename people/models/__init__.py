from people.models.invitations import Invitation
from people.models.notifications import Notification
from people.models.relationships import Block, Follow, FriendRequest, Friendship
from people.models.reports import Report
from people.models.users import ApiToken, User, Viewer

__all__ = [
    "ApiToken",
    "Block",
    "Follow",
    "FriendRequest",
    "Friendship",
    "Invitation",
    "Notification",
    "Report",
    "User",
    "Viewer",
]
