"""The list parameters of the bookmarks API."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from django.db.models import F, OrderBy, Q
from django.db.models.functions import Left, Lower
from rest_framework.exceptions import ValidationError
from rest_framework.fields import DateTimeField
from rest_framework.request import Request
from rest_framework.response import Response

from bookmarks.api.shapes import as_json
from bookmarks.core.query import EVERYTHING, parse
from bookmarks.models import Bookmark
from bookmarks.search.matching import Matches, Scope, search
from bookmarks.upkeep.searches import bundle
from common.api.parts import Pagination
from common.errors import Refused
from people.visibility import Visibility

_ORDERS: dict[str, list[F | Lower]] = {
    "added": [F("date_added")],
    "modified": [F("date_modified")],
    # First as in PostgreSQL's index, for which a whole title may be too long.
    "title": [Lower(Left("title", 200)), Lower("title")],
}


def list_reply(
    request: Request,
    *,
    scope: str = Scope.MINE,
    archived: bool = False,
    also: Q | None = None,
    total: Callable[[], int] | None = None,
) -> Response:
    """`total` is a quicker way to count the list while no parameter narrows it."""
    parameters = request.query_params
    try:
        matches = search(request.user, parameters.get("q", ""), scope=scope, archived=archived)
    except Refused as refused:
        # Extensions pass on whatever was typed into a search engine, and expect no failure.
        return Response(
            {"count": 0, "next": None, "previous": None, "results": [], "detail": str(refused)}
        )
    if saved := bundle(request.user, parameters.get("bundle", "")):
        matches = matches.narrowed(parse(saved.query))
    sort = parameters.get("sort", "")
    conditions = _conditions(request)
    if scope != Scope.MINE:
        # Others' read state and edits are not the viewer's to probe.
        conditions.pop("unread", None)
        conditions.pop("modified_since", None)
        sort = sort.replace("modified", "added")
    for condition in filter(None, [also, *conditions.values()]):
        matches = matches.filtered(condition)
    rows = _Sorted(matches, sort)
    if total and matches.query == EVERYTHING and not conditions:
        rows.count = total
    pagination = Pagination()
    found: Sequence[Bookmark] = pagination.paginate_queryset(rows, request) or []  # type: ignore[arg-type]
    return pagination.get_paginated_response([as_json(it, request.user) for it in found])


def _conditions(request: Request) -> dict[str, Q]:
    conditions = {}
    for name, holds in (("unread", Q(unread=True)), ("shared", Q(visibility=Visibility.PUBLIC))):
        if (answer := request.query_params.get(name)) in ("yes", "no"):
            conditions[name] = holds if answer == "yes" else ~holds
    for name, lookup in (
        ("added_since", "date_added__gt"),
        ("modified_since", "date_modified__gt"),
    ):
        if text := request.query_params.get(name):
            with suppress(ValidationError):
                conditions[name] = Q(**{lookup: DateTimeField().to_internal_value(text)})
    return conditions


class _Sorted:
    """What the paginator needs of a queryset."""

    def __init__(self, matches: Matches, sort: str) -> None:
        self.matches = matches
        self.count: Callable[[], int] = matches.count
        self.by, _, self.way = sort.partition("_")

    def __getitem__(self, window: slice) -> list[Bookmark]:
        if (
            self.by not in _ORDERS
            or self.way not in ("asc", "desc")
            or (self.by, self.way) == ("added", "desc")
        ):
            return self.matches.fetch(
                self.matches.newest_ids(window.stop - window.start, window.start)
            )
        order = [
            OrderBy(key, descending=self.way == "desc") for key in (*_ORDERS[self.by], F("pk"))
        ]
        ids = self.matches.bookmarks.order_by(*order).values_list("pk", flat=True)[window]
        return self.matches.fetch(list(ids))
