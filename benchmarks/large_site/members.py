"""Members, in circles whose people befriend each other and save the same pages."""

from random import Random

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from common.bulk import insert_rows
from people.models import Block, Follow, FriendRequest, Friendship, Notification, User

MEMBERS = 20_000
CIRCLE = 100
MOST_FRIENDS = 1_000


def add_members(size: float, rng: Random) -> None:
    """The first is the admin, and has the most friends and the largest library."""
    no_password = make_password(None)
    members = User.objects.bulk_create(
        (
            User(
                username=f"member{number}",
                password=no_password,
                default_visibility=rng.choices(["public", "friends", "private"], [7, 1, 2])[0],
                is_active=number % 500 != 499,
            )
            for number in range(round(MEMBERS * size))
        ),
        batch_size=1000,
    )
    ids = [member.pk for member in members]
    User.objects.filter(pk=ids[0]).update(
        is_staff=True, is_superuser=True, default_visibility="public"
    )
    _add_ties(ids, round(MOST_FRIENDS * size), rng)


def _add_ties(ids: list[int], most_friends: int, rng: Random) -> None:
    taken: set[frozenset[int]] = set()

    def pairs(count: int, *, first: int | None = None) -> list[tuple[int, int]]:
        found: list[tuple[int, int]] = []
        while len(found) < count:
            at = rng.randrange(len(ids))
            start = at - at % CIRCLE
            near = ids[start : start + CIRCLE] if rng.random() < 0.7 else ids
            pair = (first or ids[at], rng.choice(near))
            if pair[0] != pair[1] and frozenset(pair) not in taken:
                taken.add(frozenset(pair))
                found.append(pair)
        return found

    friends = pairs(most_friends, first=ids[0]) + pairs(8 * len(ids))
    friends += [(other, one) for one, other in friends]
    now = timezone.now()
    for model, ties in (
        (Friendship, friends),
        (Follow, pairs(3 * len(ids))),
        (FriendRequest, pairs(len(ids) // 4)),
        (Block, pairs(len(ids) // 20)),
    ):
        insert_rows(model, ["user", "other", "created_at"], ((*tie, now) for tie in ties))
    insert_rows(
        Notification,
        ["user", "actor", "kind", "key", "text", "path", "created_at", "awaits_mail"],
        (
            (one, other, "friend", str(other), "You have a new friend.", "/friends/", now, False)
            for one, other in friends[::2]
        ),
    )
