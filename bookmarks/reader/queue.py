"""Which links may be visited, and whose turn it is."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from bookmarks.core.urls import host_of
from bookmarks.models import Bookmark
from bookmarks.reader.core.verdicts import State
from bookmarks.reader.models import LinkCheck
from common.bulk import insert_rows
from people.visibility import Visibility

HOST_REST = timedelta(seconds=2)
ROUND = 12
BATCH = 900
# If its worker dies, a claimed link is due again after this.
CLAIM = timedelta(minutes=10)

_AGREED = Q(bookmark__may_fetch=True) | Q(owner__consent__fetches_imports=True)
_REPEATABLE = ~Q(bookmark__visibility=Visibility.PRIVATE) | Q(owner__consent__rechecks_private=True)
ALLOWED = (
    Q(owner__is_active=True)
    & ~Q(host="")
    & ~Q(state=State.TRUSTED)
    & (Q(is_requested=True) | (_AGREED & (Q(state=State.WAITING) | _REPEATABLE)))
)


def join(
    links: Iterable[tuple[int, int, str]], *, is_requested: bool = False, fills_in: bool = True
) -> None:
    """Each link is a bookmark's id, owner and address."""
    now = timezone.now()
    same = {
        "is_requested": is_requested,
        "fills_in": fills_in,
        "wants_text": True,
        "misses": 0,
        "retries": 0,
        "answer": "",
        "moved_to": "",
    }

    def row(pk: int, owner: int, url: str) -> tuple[object, ...]:
        host = host_of(url)[-253:]
        state, due_at = (State.WAITING, now) if host else (State.SKIPPED, None)
        return pk, owner, host, state.value, due_at, *same.values()

    fields = ["bookmark", "owner", "host", "state", "due_at", *same]
    insert_rows(LinkCheck, fields, [row(*link) for link in links], on_conflict="DO NOTHING")


def admit(owner: int | None = None) -> None:
    """Queues what became allowed: by consent, by being shared, or as fetching was turned on."""
    whose = Q(owner=owner) if owner else Q()
    agreed = Q(may_fetch=True) | Q(owner__consent__fetches_imports=True)
    newcomers = Bookmark.objects.filter(whose, agreed, link_check=None)
    for batch in _batches(newcomers):
        with transaction.atomic():
            # Locked, so that none is deleted between this read and the insert.
            still = Bookmark.objects.filter(pk__in=batch).select_for_update(skip_locked=True)
            join(still.values_list("pk", "owner", "url"))
    for batch in _batches(LinkCheck.objects.filter(whose, ALLOWED, due_at=None)):
        LinkCheck.objects.filter(pk__in=batch).update(due_at=timezone.now())


def _batches(rows: QuerySet[Bookmark] | QuerySet[LinkCheck]) -> Iterable[list[int]]:
    ids = rows.order_by("pk").values_list("pk", flat=True)
    batch = [0]
    while batch := list(ids.filter(pk__gt=batch[-1])[:BATCH]):
        yield batch


def due() -> QuerySet[LinkCheck]:
    # Naming both values lets either database use the queue's index.
    return LinkCheck.objects.filter(is_requested__in=[False, True], due_at__lte=timezone.now())


def claim_round() -> list[LinkCheck]:
    """One link from each of a few hosts that have rested. The latest saves come first."""
    now = timezone.now()
    resting = LinkCheck.objects.filter(checked_at__gt=now - HOST_REST)
    busy = set(resting.values_list("host", flat=True))
    chosen: list[int] = []
    for is_requested, order in ((True, "-due_at"), (False, "due_at")):
        waiting = due().filter(is_requested__in=[is_requested]).order_by(order)
        while len(chosen) < ROUND and (ids := _first_ids(waiting.exclude(host__in=busy))):
            allowed = dict(LinkCheck.objects.filter(ALLOWED, pk__in=ids).values_list("pk", "host"))
            LinkCheck.objects.filter(pk__in=set(ids) - allowed.keys()).update(due_at=None)
            for pk in ids:
                if pk in allowed and allowed[pk] not in busy and len(chosen) < ROUND:
                    busy.add(allowed[pk])
                    chosen.append(pk)
    claimed = LinkCheck.objects.filter(pk__in=chosen)
    claimed.update(due_at=now + CLAIM)
    return list(claimed.select_related("bookmark").defer("bookmark__terms"))


def _first_ids(checks: QuerySet[LinkCheck]) -> list[int]:
    return list(checks.values_list("pk", flat=True)[:BATCH])


def back_off(host: str, pause: timedelta) -> None:
    """New saves still go through: there are few, and someone is waiting for them."""
    due().filter(host=host, is_requested=False).update(due_at=timezone.now() + pause)
