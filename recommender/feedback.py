"""What members do with suggestions of any kind: dismiss them, see them, accept them."""

import logging
from collections.abc import Iterable

from django.core.cache import cache
from django.db import OperationalError, transaction
from django.utils import timezone

from bookmarks.selectors import library_of
from common import limits
from common.bulk import insert_rows
from people.models import User
from recommender.models import Dismissal, Kind, Taste, Uptake

__all__ = [
    "Kind",
    "count_accepted",
    "count_shown",
    "count_tags_shown",
    "dismiss",
    "dismissed",
    "restore",
]

log = logging.getLogger(__name__)

DISMISSAL_RATE = "1000/day"
DRAFT_SECONDS = 30 * 60
_COUNTS = ("shown", "accepted", "dismissed")


@transaction.atomic
def dismiss(*, user: User, kind: Kind, key: object) -> None:
    _, is_new = Dismissal.objects.get_or_create(user=user, kind=kind, key=str(key))
    if is_new:
        limits.spend("dismissals", user.pk, DISMISSAL_RATE)
        _count(kind, dismissed=1)
        Taste.objects.update_or_create(user=user)


@transaction.atomic
def restore(*, user: User, kind: Kind, key: object) -> None:
    if Dismissal.objects.filter(user=user, kind=kind, key=str(key)).delete()[0]:
        Taste.objects.update_or_create(user=user)


def dismissed(user: User, kind: Kind) -> set[str]:
    return set(Dismissal.objects.filter(user=user, kind=kind).values_list("key", flat=True))


def count_shown(kind: Kind, number: int) -> None:
    if not number:
        return
    try:
        _count(kind, shown=number)
    except OperationalError as error:  # Reading must go on while the disk is full.
        log.warning("Shown suggestions were not counted: %s", error)


def count_tags_shown(user: User, tags: Iterable[str]) -> None:
    """The form asks again as the member types, so a tag counts once until their next save."""
    draft = f"tags-shown:{user.pk}:{library_of(user).revision}"
    counted = cache.get(draft, set())
    if new := set(tags) - counted:
        cache.set(draft, counted | new, DRAFT_SECONDS)
        count_shown(Kind.TAG, len(new))


def count_accepted(kind: Kind) -> None:
    _count(kind, accepted=1)


def _count(kind: Kind, **more: int) -> None:
    table = Uptake._meta.db_table
    sums = ", ".join(f"{name} = {table}.{name} + excluded.{name}" for name in more)
    row = timezone.now().date().isoformat(), str(kind), *(more.get(name, 0) for name in _COUNTS)
    insert_rows(
        Uptake, ["day", "kind", *_COUNTS], [row], on_conflict=f"(day, kind) DO UPDATE SET {sums}"
    )
