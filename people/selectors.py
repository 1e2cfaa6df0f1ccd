"""Lists of members, in the order of their usernames and with their standing to the viewer."""

from unicodedata import normalize

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower

from common.core.text import fold
from people.core.names import name_pattern
from people.models import Block, Follow, FriendRequest, User
from people.relationships import Ids, followed_ids, friend_ids, members_visible_to, with_standing

MAX_QUERY_LENGTH = 100


def listed(viewer: User, ids: Ids | None = None) -> QuerySet[User]:
    members = with_standing(members_visible_to(viewer), viewer).order_by(Lower("username"))
    return members if ids is None else members.filter(pk__in=ids)


def named(members: QuerySet[User], query: str) -> QuerySet[User]:
    for word in normalize("NFC", query[:MAX_QUERY_LENGTH]).split():
        word = word.removeprefix("@")
        in_name = ~Q(display_name="") & Q(display_name__regex=name_pattern(word))
        members = members.filter(Q(username__icontains=fold(word)) | in_name)
    return members


def friends_of(member: User, viewer: User) -> QuerySet[User]:
    """A discreet member's friendships show only to the two in each."""
    friends = listed(viewer, friend_ids(member))
    if member.pk == viewer.pk:
        return friends
    shown = Q(pk=viewer.pk)
    return friends.filter(shown if member.is_discreet else shown | Q(is_discreet=False))


def friends(user: User) -> QuerySet[User]:
    return friends_of(user, user)


def following(user: User) -> QuerySet[User]:
    return listed(user, followed_ids(user))


def followers(user: User) -> QuerySet[User]:
    return listed(user, Follow.objects.filter(other=user).values_list("user", flat=True))


def requests_received(user: User) -> QuerySet[User]:
    return listed(user, FriendRequest.objects.filter(other=user).values_list("user", flat=True))


def requests_sent(user: User) -> QuerySet[User]:
    return listed(user, FriendRequest.objects.filter(user=user).values_list("other", flat=True))


def blocked_by(user: User) -> QuerySet[User]:
    blocked = User.objects.filter(pk__in=Block.objects.filter(user=user).values("other"))
    return with_standing(blocked, user).order_by(Lower("username"))


LISTS = {
    "friends": friends,
    "following": following,
    "followers": followers,
    "requests_received": requests_received,
    "requests_sent": requests_sent,
    "blocked": blocked_by,
}
