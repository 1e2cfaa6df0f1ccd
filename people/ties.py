"""Making and ending friendships, follows and blocks. Repeating any of these is harmless."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from common import limits
from common.errors import Conflict, Refused
from people.models import Block, Follow, FriendRequest, Friendship, Notification, User
from people.notifications import notify
from people.relationships import are_friends, members_visible_to

REQUEST_RATE = "100/day"
FOLLOW_RATE = "500/day"


def request_friendship(*, user: User, other: User) -> None:
    """Ask `other`, or accept if they have asked already."""
    with _changing(user, other):
        _check_reachable(user, other)
        if FriendRequest.objects.filter(user=other, other=user).exists():
            accept_friendship(user=user, other=other)
        elif not are_friends(user, other):
            _, is_new = FriendRequest.objects.get_or_create(user=user, other=other)
            if is_new:
                limits.spend("friend requests", user.pk, REQUEST_RATE)
                _tell(other, user, "friend_request", "wants to be your friend", reverse("friends"))


def accept_friendship(*, user: User, other: User) -> None:
    with _changing(user, other):
        _check_reachable(user, other)
        if are_friends(user, other):
            return
        if not _end_request(sender=other, receiver=user):
            raise Conflict(f"There is no friend request from {other.name}.")
        Friendship.objects.bulk_create(
            [Friendship(user=user, other=other), Friendship(user=other, other=user)]
        )
        _tell(other, user, "friendship", "accepted your friend request", user.get_absolute_url())


def decline_friendship(*, user: User, other: User) -> None:
    with _changing(user, other):
        _end_request(sender=other, receiver=user)


def unfriend(*, user: User, other: User) -> None:
    """End the friendship, or withdraw the request for one."""
    with _changing(user, other):
        _end_request(sender=user, receiver=other)
        Friendship.objects.filter(_between(user, other)).delete()


def introduce(*, inviter: User, newcomer: User) -> None:
    """An invitation's link may have been passed on, so it makes no friends by itself."""
    _tell(inviter, newcomer, "joined", "joined with your invitation", newcomer.get_absolute_url())
    follow(user=newcomer, other=inviter)


def follow(*, user: User, other: User) -> None:
    with _changing(user, other):
        _check_reachable(user, other)
        _, is_new = Follow.objects.get_or_create(user=user, other=other)
        if is_new:
            limits.spend("follows", user.pk, FOLLOW_RATE)


def unfollow(*, user: User, other: User) -> None:
    with _changing(user, other):
        Follow.objects.filter(user=user, other=other).delete()


def block(*, user: User, other: User) -> None:
    with _changing(user, other):
        Block.objects.get_or_create(user=user, other=other)
        for tie in (Friendship, FriendRequest, Follow):
            tie.objects.filter(_between(user, other)).delete()
        Notification.objects.filter(Q(user=user, actor=other) | Q(user=other, actor=user)).delete()


def unblock(*, user: User, other: User) -> None:
    with _changing(user, other):
        Block.objects.filter(user=user, other=other).delete()


# By the name that each has in pages' and the API's addresses.
CHANGES = {
    "friend_request": request_friendship,
    "friend_accept": accept_friendship,
    "friend_decline": decline_friendship,
    "unfriend": unfriend,
    "follow": follow,
    "unfollow": unfollow,
}


@contextmanager
def _changing(user: User, other: User) -> Iterator[None]:
    """One change to a pair at a time, so that an acceptance cannot slip past a block."""
    if user.pk == other.pk:
        raise Refused("That is you. Choose another member.")
    pair = User.objects.filter(pk__in=[user.pk, other.pk])
    with transaction.atomic():
        list(pair.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        yield
        pair.update(ties_changed_at=timezone.now())


def _between(user: User, other: User) -> Q:
    return Q(user=user, other=other) | Q(user=other, other=user)


def _check_reachable(user: User, other: User) -> None:
    if not members_visible_to(user).filter(pk=other.pk).exists():
        raise Refused("There is no such member.")


def _end_request(*, sender: User, receiver: User) -> bool:
    Notification.objects.filter(
        user=receiver, actor=sender, kind="friend_request", read_at=None
    ).update(read_at=timezone.now())
    deleted, _ = FriendRequest.objects.filter(user=sender, other=receiver).delete()
    return bool(deleted)


def _tell(receiver: User, actor: User, kind: str, deed: str, path: str) -> None:
    # Once a day at most, however often a request is withdrawn and sent again.
    key = f"{actor.pk}:{timezone.now():%F}"
    notify([receiver.pk], kind=kind, key=key, text=f"{actor.name} {deed}.", path=path, actor=actor)
