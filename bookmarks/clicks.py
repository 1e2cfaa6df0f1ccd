"""Clicks on search results, which teach RATC."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.core import signing
from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils import timezone

from bookmarks import writing
from bookmarks.models import MAX_SHARED_CLICKS, Bookmark, Cell, Click
from bookmarks.search.weights import weights_for
from common.errors import Refused
from people.models import User, Viewer
from people.visibility import Visibility

TOKEN_LIFETIME = timedelta(days=1)


@dataclass(frozen=True)
class Opened:
    bookmark: Bookmark
    # False for a link that was passed on: it must not redirect someone else.
    by_searcher: bool
    tags: Sequence[str]


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="click")


def click_token(user: User, bookmark: Bookmark, tags: Sequence[str]) -> str:
    return _signer().sign_object([user.pk, bookmark.pk, *tags])


def read_click(viewer: Viewer, token: str) -> Opened:
    """An old token still opens its page, but no longer counts."""
    try:
        searcher, pk, *tags = _signer().unsign_object(token)
        _signer().unsign(token, max_age=TOKEN_LIFETIME)
    except signing.SignatureExpired:
        tags = []
    except (signing.BadSignature, UnicodeError):
        raise Refused("This link did not come from a search here.", field="click") from None
    bookmark = get_object_or_404(Bookmark.objects.visible_to(viewer), pk=pk)
    return Opened(bookmark, searcher == viewer.pk, tags)


def count_click(*, user: User, opened: Opened) -> None:
    """Once a day for each searched tag that the page already has."""
    page, today = opened.bookmark.page, timezone.now().date()
    cells = weights_for(user, [page], opened.tags).by_cell
    if not (opened.by_searcher and cells):
        return
    may_share = user.shares_clicks and opened.bookmark.visibility == Visibility.PUBLIC
    with writing.locked(user):
        for _, tag in sorted(cells):
            click, is_first = Click.objects.get_or_create(
                user=user, tag=tag, page=page, defaults={"last_day": today}
            )
            if not is_first and click.last_day == today:
                continue
            shares = may_share and click.shared < MAX_SHARED_CLICKS
            shared = shares and Cell.objects.filter(page=page, tag=tag).update(
                weight=F("weight") + 1
            )
            counter = "shared" if shared else "own"
            Click.objects.filter(pk=click.pk).update(last_day=today, **{counter: F(counter) + 1})


def move_clicks(owner_id: int, new_tags: Mapping[tuple[int, str], str]) -> None:
    """Takes a member's clicks on these cells to other tags. The caller holds the library's lock."""
    clicks = Click.objects.filter(user=owner_id)
    on_pages = clicks.filter(page__in={page for page, _ in new_tags}).order_by("page", "tag")
    moving = [it for it in on_pages if new_tags.get((it.page, it.tag), it.tag) != it.tag]
    # All leave before any arrives, as one's new tag can be another's old one.
    for click in moving:
        _unshare(click)
        click.delete()
    for click in moving:
        tag = new_tags[click.page, click.tag]
        moved, _ = clicks.get_or_create(
            user_id=owner_id, tag=tag, page=click.page, defaults={"last_day": click.last_day}
        )
        moved.own += click.own + click.shared
        moved.last_day = max(moved.last_day, click.last_day)
        moved.save(update_fields=["own", "last_day"])


def forget_clicks(*, user: User) -> None:
    with writing.locked(user):
        clicks = Click.objects.filter(user=user)
        for click in clicks.filter(shared__gt=0).order_by("page", "tag"):
            _unshare(click)
        clicks.delete()


def _unshare(click: Click) -> None:
    Cell.objects.filter(page=click.page, tag=click.tag).update(weight=F("weight") - click.shared)
