"""Pages that are found by key, so that the thousandth costs what the first does."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Generic, TypeVar

from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest

T = TypeVar("T")
M = TypeVar("M", bound=Model)

PAGE_SIZE = 30
MAX_PAGE_NUMBER = 100_000
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


@dataclass(frozen=True)
class Page(Generic[T]):
    """`previous` and `next` are query strings, or empty at either end."""

    items: Sequence[T]
    previous: str
    next: str


def page_by_time(
    request: HttpRequest, rows: QuerySet[M], field: str, *, size: int = PAGE_SIZE
) -> Page[M]:
    """Newest first by `field`. Follows `?after=` and `?before=`, or jumps to `?page=`."""
    backwards = "before" in request.GET
    cursor = _parse_cursor(request.GET.get("before" if backwards else "after", ""))
    if cursor:
        moment, pk = cursor
        side = "gt" if backwards else "lt"
        # The first condition is implied, but it is the one that an index can use.
        rows = rows.filter(**{f"{field}__{side}e": moment}).filter(
            Q(**{f"{field}__{side}": moment}) | Q(**{f"pk__{side}": pk})
        )
    else:
        backwards = False
    order = (field, "pk") if backwards else (f"-{field}", "-pk")
    skipped = 0 if cursor else (page_number(request) - 1) * size
    items = list(rows.order_by(*order)[skipped : skipped + size + 1])
    more, items = len(items) > size, items[:size]
    if backwards:
        items.reverse()
    if not items:
        return Page([], _link(request) if cursor or skipped else "", "")

    def key(item: M) -> str:
        return f"{(getattr(item, field) - _EPOCH) // _MICROSECOND}_{item.pk}"

    has_newer, has_older = (more, True) if backwards else (bool(cursor or skipped), more)
    return Page(
        items,
        _link(request, before=key(items[0])) if has_newer else "",
        _link(request, after=key(items[-1])) if has_older else "",
    )


def page_number(request: HttpRequest) -> int:
    text = request.GET.get("page", "")
    return min(max(int(text), 1), MAX_PAGE_NUMBER) if text.isdecimal() and len(text) < 10 else 1


def numbered_page(request: HttpRequest, items: Sequence[T], *, has_next: bool) -> Page[T]:
    """For rankings, which have no key to resume from."""
    number = page_number(request)
    return Page(
        items,
        _link(request, page=str(number - 1)) if number > 1 else "",
        _link(request, page=str(number + 1)) if has_next else "",
    )


def page_by_number(
    request: HttpRequest,
    rows: Sequence[T] | QuerySet[Any, T],
    *,
    size: int = PAGE_SIZE,
) -> Page[T]:
    start = (page_number(request) - 1) * size
    items = list(rows[start : start + size + 1])
    return numbered_page(request, items[:size], has_next=len(items) > size)


def _parse_cursor(text: str) -> tuple[datetime, int] | None:
    try:
        microseconds, pk = text.split("_")
        return _EPOCH + int(microseconds) * _MICROSECOND, int(pk)
    except (ValueError, OverflowError):
        return None


def _link(request: HttpRequest, **position: str) -> str:
    query = request.GET.copy()
    for name in ("after", "before", "page"):
        query.pop(name, None)
    query.update(position)
    return f"?{query.urlencode()}"
