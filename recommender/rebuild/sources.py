"""Reads the site's tables into the pure structures of `recommender.core`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import QuerySet

from bookmarks.core.tags import shareable
from bookmarks.core.urls import host_of
from bookmarks.models import Bookmark
from common.core.text import words
from people.models import Block, Follow, FriendRequest, Friendship, User
from recommender.core.community import Community, Post
from recommender.core.members import Wishes
from recommender.models import PAGE_KINDS, Dismissal, Kind, Taste
from recommender.rebuild.changes import public_bookmarks, public_friendships

DISMISSALS_THAT_TEACH = 300


def public_community() -> Community:
    return Community.of(_posts(public_bookmarks(), shared=True), _pairs(public_friendships()))


def own_community(user_ids: Sequence[int]) -> Community:
    """The members take the first rows, in the order given."""
    posts = _posts(Bookmark.objects.filter(owner__in=user_ids), shared=False)
    friendships = Friendship.objects.filter(user__in=user_ids, other__is_active=True)
    return Community.of(posts, _pairs(friendships), user_ids)


def wishes_of(user_ids: Sequence[int]) -> dict[int, Wishes]:
    topics = {taste.pk: taste.topic_names for taste in Taste.objects.filter(pk__in=user_ids)}
    dismissed, settled = defaultdict(list), defaultdict(list)
    dismissals = Dismissal.objects.filter(user__in=user_ids, kind__in=[*PAGE_KINDS, Kind.FRIEND])
    for user, kind, key in dismissals.order_by("-pk").values_list("user", "kind", "key"):
        dismissed[user, Kind.PAGE if kind in PAGE_KINDS else kind].append(int(key))
    for tie in Follow, FriendRequest, Block:
        for user, other in tie.objects.filter(user__in=user_ids).values_list("user", "other"):
            settled[user].append(other)
    return {
        user: Wishes(
            topics.get(user, ()),
            dismissed[user, Kind.PAGE][:DISMISSALS_THAT_TEACH],
            dismissed[user, Kind.FRIEND][:DISMISSALS_THAT_TEACH],
            settled[user],
        )
        for user in user_ids
    }


def discreet_ids() -> list[int]:
    return list(User.objects.filter(is_discreet=True).values_list("pk", flat=True))


def _posts(bookmarks: QuerySet[Bookmark], *, shared: bool) -> Iterator[Post]:
    rows = bookmarks.order_by("pk").values_list(
        "owner", "page", "tags", "date_added", "url", "title"
    )
    for owner, page, tags, added, url, title in rows.iterator(5000):
        names = shareable(tags.split()) if shared else tags.split()
        yield Post(owner, page, names, added.timestamp(), host_of(url), words(title))


def _pairs(friendships: QuerySet[Friendship]) -> QuerySet[Friendship, tuple[int, int]]:
    return friendships.order_by("user", "other").values_list("user", "other")
