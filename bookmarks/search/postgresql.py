"""Choosing how PostgreSQL finds a query's words and tags.

Its text index has no order, and its planner misjudges how common a prefix, a phrase or a pair of
related terms is. A wrong guess costs a hundred times what the right one does. So we find out:
few matches are all taken from the index, and the newest of many are found by testing the site's
recent bookmarks in order of date. Every way gives the same answer.
"""

import operator
from datetime import datetime
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any

from django.core.cache import cache
from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import BooleanField, Func, Q, QuerySet, Value
from django.db.models.functions import Coalesce

from bookmarks.core import dialects
from bookmarks.core.query import And, Filter, Node, Or
from bookmarks.core.terms import shelf_token
from bookmarks.models import Bookmark
from bookmarks.search.conditions import condition

if TYPE_CHECKING:
    from bookmarks.search.matching import Matches

FEW = 5_000
SAMPLE_PERCENT = 0.1
COMMON_IN_SAMPLE = 5
# The most bookmarks that are tested in order of date.
RECENT = 100_000
RECENT_KEPT_SECONDS = 600


class _FromIndex(Func):
    """The planner cannot see terms in a subquery. It takes them to be rare, and uses the index."""

    template, arg_joiner = "%(expressions)s::tsquery)", " @@ (SELECT "
    output_field = BooleanField()


class _RowByRow(Func):
    """No index serves a subquery, and the planner leaves it until after the simple conditions.

    That matters, as the terms of a bookmark with page text take ten times as long to read as
    its other columns.
    """

    template, arg_joiner = "(SELECT %(expressions)s::tsquery)", " @@ "
    output_field = BooleanField()


class Plan:
    def __init__(self, matches: "Matches", indexed: Node, rest: Node) -> None:
        self.matches, self.indexed = matches, indexed
        self.tsquery = dialects.tsquery(indexed, matches.viewer.pk)
        self.rest = condition(rest, matches.viewer) & (matches.also or Q())

    @cached_property
    def from_index(self) -> QuerySet[Bookmark]:
        matches, tsquery, rows = self.matches, self.tsquery, self.matches.in_scope
        if matches.is_own:
            shelves = [False, True] if matches.archived is None else [matches.archived]
            tokens = (f"'{shelf_token(matches.viewer.pk or 0, shelf)}'" for shelf in shelves)
            tsquery += f" & ({' | '.join(tokens)})"
            # The index skips others' bookmarks by itself, except that it reads all of a prefix's.
            if not dialects.has_prefix(self.indexed):
                rows = Bookmark.objects.all()
        return rows.filter(_FromIndex("terms", Value(tsquery)), self.rest)

    @cached_property
    def row_by_row(self) -> QuerySet[Bookmark]:
        likely = self.matches.in_scope.filter(_may_have_tags(self.indexed), self.rest)
        return likely.filter(_RowByRow("terms", Value(self.tsquery)))

    @cached_property
    def few(self) -> dict[int, int] | None:
        """Each match's page by its id, newest first. None if there are many, or seem to be."""
        if self._is_common():
            return None
        found = self.from_index.values("id", "page", "date_added")[:FEW]
        rows = _rows("SELECT id, page FROM ({}) AS found ORDER BY date_added DESC, id DESC", found)
        return dict(rows) if len(rows) < FEW else None

    def newest_ids(self, limit: int, offset: int) -> list[int]:
        window = slice(offset, offset + limit)
        if self.few is not None:
            return list(self.few)[window]
        if since := cache.get_or_set("search-recent-since", _start_of_recent, RECENT_KEPT_SECONDS):
            recent = self.row_by_row.filter(date_added__gte=since).order_by("-date_added", "-pk")
            if len(ids := list(recent.values_list("pk", flat=True)[window])) == limit:
                return ids
        # No index has this order, so the planner keeps to the text index.
        ordered = self.from_index.order_by(Coalesce("date_added", "date_added").desc(), "-pk")
        return list(ordered.values_list("pk", flat=True)[window])

    def _is_common(self) -> bool:
        """Asked first, as the index reads all entries of a term before it gives any."""
        table = Bookmark._meta.db_table
        sample = f"SELECT * FROM {table} TABLESAMPLE SYSTEM ({SAMPLE_PERCENT}) REPEATABLE (0)"
        found = self.row_by_row.values("pk")[:COMMON_IN_SAMPLE]
        return len(_rows(f"WITH {table} AS ({sample}) {{}}", found)) == COMMON_IN_SAMPLE


def _may_have_tags(node: Node) -> Q:
    """Holds for every match. It is empty if the query needs no tag."""
    match node:
        case Filter("tag", name):
            return Q(tags__contains=name)
        case And(parts):
            return Q(*filter(None, map(_may_have_tags, parts)))
        case Or(parts) if all(conditions := [_may_have_tags(part) for part in parts]):
            return reduce(operator.or_, conditions)
    return Q()


def _rows(statement: str, inner: QuerySet[Bookmark, Any]) -> list[Any]:
    """Runs a statement that has a queryset in the place of its `{}`."""
    try:
        sql, values = inner.query.sql_with_params()
    except EmptyResultSet:
        return []
    with connection.cursor() as cursor:
        cursor.execute(statement.format(sql), values)
        return cursor.fetchall()


def _start_of_recent() -> datetime | None:
    dates = Bookmark.objects.order_by("-date_added").values_list("date_added", flat=True)
    return next(iter(dates[RECENT : RECENT + 1]), None)
