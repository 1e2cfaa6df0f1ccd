"""What a member does on the Discover page, or through its API."""

from collections.abc import Iterable

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from bookmarks.cleaning import checked_tags
from bookmarks.models import Bookmark
from bookmarks.selectors import saved_bookmark
from bookmarks.sharing import save_to_mine
from common.errors import Refused
from people import ties
from people.access import member_or_404
from people.models import User
from recommender import feedback
from recommender.models import Kind, Taste
from recommender.tasks import refresh_members

MOST_TOPICS = 20
FRIEND_ACTIONS = ("befriend", "follow", "dismiss", "restore")
PAGE_ACTIONS = ("save", "dismiss", "restore")

_FEEDBACK = {"dismiss": feedback.dismiss, "restore": feedback.restore}


@transaction.atomic
def answer_friend(*, user: User, username: str, action: str) -> User:
    """Returns the other member, as they now stand to the user."""
    other = member_or_404(user, username)
    if action in _FEEDBACK:
        _FEEDBACK[action](user=user, kind=Kind.FRIEND, key=other.pk)
    else:
        (ties.follow if action == "follow" else ties.request_friendship)(user=user, other=other)
        if not any(getattr(other, tie) for tie in ("is_friend", "is_followed", "is_asked")):
            feedback.count_accepted(Kind.FRIEND)
    return member_or_404(user, username)


@transaction.atomic
def answer_page(*, user: User, pk: int, action: str, kind: Kind) -> Bookmark:
    """`pk` is the bookmark that the page was shown by. Saving returns the user's own copy."""
    shown = get_object_or_404(Bookmark.objects.visible_to(user), pk=pk)
    if action in _FEEDBACK:
        _FEEDBACK[action](user=user, kind=kind, key=shown.page)
        return shown
    if mine := saved_bookmark(user, shown.url):
        return mine
    mine = save_to_mine(user=user, pk=pk)
    feedback.count_accepted(kind)
    return mine


@transaction.atomic
def set_taste(
    *, user: User, topics: Iterable[str] | None = None, wants_notices: bool | None = None
) -> Taste:
    taste, _ = Taste.objects.select_for_update().get_or_create(user=user)
    if topics is not None:
        names = checked_tags(topics, field="topics")
        if len(names) > MOST_TOPICS:
            raise Refused(
                f"That is {len(names)} topics; the limit is {MOST_TOPICS}.", field="topics"
            )
        taste.topics = " ".join(names)
    if wants_notices is not None:
        taste.notices_since = (taste.notices_since or timezone.now()) if wants_notices else None
    taste.save()
    refresh_members.enqueue()
    return taste
