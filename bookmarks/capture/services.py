from django.urls import reverse

from bookmarks.capture.models import Feed, FeedKey
from bookmarks.cleaning import checked_query
from common.core.text import one_line
from common.errors import Refused
from people.models import User
from people.tokens import digest, new_key

MAX_KEYS = 100


def create_feed_key(
    *, owner: User, name: str = "", feed: str = Feed.ALL, search: str = ""
) -> tuple[FeedKey, str]:
    """Also returns the feed's path, which cannot be had again."""
    search = one_line(search)
    checked_query(search, field="search")
    if owner.feed_keys.count() >= MAX_KEYS:
        raise Refused(f"You can have {MAX_KEYS} private feeds. Revoke one first.")
    key = new_key()
    row = owner.feed_keys.create(name=one_line(name), feed=feed, search=search, digest=digest(key))
    return row, reverse("rss_private", args=[key, feed])
