"""Reading who is tied to whom. The `_ids` functions give subqueries, which can be iterated."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from people.models import Block, Follow, FriendRequest, Friendship, User, Viewer

Ids = QuerySet[Any, int]


def friend_ids(user: Viewer) -> Ids:
    return Friendship.objects.filter(user=user.pk or 0).values_list("other", flat=True)


def followed_ids(user: Viewer) -> Ids:
    return Follow.objects.filter(user=user.pk or 0).values_list("other", flat=True)


def hidden_ids(viewer: Viewer) -> Ids:
    """Suspended members, and those on either side of a block."""
    suspended = User.objects.filter(is_active=False).values_list("pk", flat=True)
    if not viewer.is_authenticated:
        return suspended
    return suspended.union(
        Block.objects.filter(user=viewer).values_list("other"),
        Block.objects.filter(other=viewer).values_list("user"),
        all=True,
    )


def members_visible_to(viewer: Viewer) -> QuerySet[User]:
    return User.objects.exclude(pk__in=hidden_ids(viewer))


def are_friends(user: Viewer, other: User) -> bool:
    return friend_ids(user).filter(other=other).exists()


def with_standing(members: QuerySet[User], viewer: Viewer) -> QuerySet[User]:
    """Adds how each member stands to the viewer, which `people/buttons.html` needs."""
    outward = {"user": viewer.pk or 0, "other": OuterRef("pk")}
    return members.annotate(
        is_friend=Exists(Friendship.objects.filter(**outward)),
        is_followed=Exists(Follow.objects.filter(**outward)),
        is_asked=Exists(FriendRequest.objects.filter(**outward)),
        is_asking=Exists(FriendRequest.objects.filter(user=OuterRef("pk"), other=viewer.pk or 0)),
    )
