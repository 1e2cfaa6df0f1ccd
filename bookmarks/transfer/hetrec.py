"""Load a HetRec data set as members, public bookmarks and friendships."""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from bookmarks import writing
from bookmarks.core.formats import Entry
from bookmarks.core.formats.fitting import Incoming, Unfit, fit, merge_repeat
from bookmarks.core.hetrec import HetRec, Post
from bookmarks.transfer.batches import as_draft
from common.core.batches import batched
from common.errors import Refused
from people.models import Friendship, User

MEMBERS_A_TRANSACTION = 40


class Loaded(NamedTuple):
    members: int
    friendships: int
    added: int
    left_out: int


def load_hetrec(data: HetRec) -> Loaded:
    """Loading again adds only what is missing, so an interrupted load can simply be repeated."""
    members = _members(data.users)
    posts: defaultdict[int, list[Post]] = defaultdict(list)
    for post in data.posts:
        posts[post.user].append(post)
    added = 0
    for users in batched(posts, MEMBERS_A_TRANSACTION):
        drafts = {user: _drafts(data, posts[user]) for user in users}
        with transaction.atomic():
            for user in users:
                with writing.locked(members[user]) as library:
                    added += len(writing.add(library, drafts[user]))
    for pairs in batched(data.friendships, 400):
        _befriend([(members[one].pk, members[other].pk) for one, other in pairs])
    return Loaded(len(members), len(data.friendships), added, len(data.posts) - added)


def _members(ids: list[int]) -> dict[int, User]:
    named_alike = User.objects.filter(username__iregex=r"^u-?[0-9]+$")
    names = {f"u{user}": user for user in ids}
    for member in named_alike.all():
        if member.username.lower() in names and (member.has_usable_password() or member.last_login):
            raise Refused(
                f"The data set needs the name {member.username}, which a real member has. "
                "Load it into another site."
            )
    no_password = make_password(None)
    User.objects.bulk_create(
        [User(username=name, password=no_password) for name in names], ignore_conflicts=True
    )
    found = {member.username.lower(): member for member in named_alike.all()}
    return {user: found[name] for name, user in names.items()}


def _drafts(data: HetRec, posts: list[Post]) -> list[writing.Draft]:
    now = timezone.now()
    by_page: dict[int, Incoming] = {}
    for position, post in enumerate(posts, start=1):
        url, title = data.pages[post.page]
        entry = Entry(url, title, tags=post.tags, added=post.added, visibility="public")
        with suppress(Unfit):
            incoming = fit(entry, position=position, now=now, keep_visibility=True)
            if (first := by_page.setdefault(incoming.page, incoming)) is not incoming:
                merge_repeat(first, incoming)
    return list(map(as_draft, by_page.values()))


@transaction.atomic
def _befriend(pairs: list[tuple[int, int]]) -> None:
    both_ways = pairs + [(other, one) for one, other in pairs]
    Friendship.objects.bulk_create(
        [Friendship(user_id=one, other_id=other) for one, other in both_ways], ignore_conflicts=True
    )
    User.objects.filter(pk__in={one for one, _ in both_ways}).update(ties_changed_at=timezone.now())
