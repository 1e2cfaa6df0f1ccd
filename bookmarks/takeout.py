"""A member's data beside the library itself, and its removal."""

from typing import Any

from django.db.models import F, Q

from bookmarks import clicks, writing
from bookmarks.models import Bookmark, Click, PageText, SentLink
from people.models import User


def takeout(user: User) -> dict[str, Any]:
    sent = SentLink.objects.filter(Q(sender=user) | Q(recipient=user))
    texts = PageText.objects.filter(bookmark__owner=user)
    return {
        "page_texts": texts.values("text", "fetched_at", url=F("bookmark__url")),
        "clicks": Click.objects.filter(user=user).values(
            "tag", "page", "shared", "own", "last_day"
        ),
        "sent_links": list(
            sent.values(
                "sender__username", "recipient__username", "url", "title", "message", "sent_at"
            )
        ),
    }


def erase(user: User) -> None:
    """In short steps, and through the write path, so that the shared counts go down too."""
    clicks.forget_clicks(user=user)
    own = Bookmark.objects.filter(owner=user).values_list("pk", flat=True)
    while ids := list(own[: writing.BATCH]):
        with writing.locked(user) as library:
            writing.remove(library, ids)
