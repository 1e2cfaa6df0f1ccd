"""Which bookmarks a query finds."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time
from functools import cached_property, reduce
from typing import Any

from django.db import connection, models
from django.db.models import F, Func, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from bookmarks.cleaning import checked_query
from bookmarks.core import dialects
from bookmarks.core.query import (
    EVERYTHING,
    Added,
    And,
    Filter,
    Node,
    Not,
    Or,
    Text,
    wanted,
)
from bookmarks.core.terms import bare_address, shelf_token
from bookmarks.core.urls import page_of
from bookmarks.models import Bookmark
from bookmarks.search.schema import FTS_TABLE, ID_MASK
from bookmarks.selectors import library_of
from common.compiled import spelt_out
from people.models import User, Viewer
from people.relationships import followed_ids, friend_ids
from people.visibility import Visibility


class Scope(models.TextChoices):
    MINE = "mine"
    FRIENDS = "friends"
    EVERYONE = "everyone"


@dataclass(frozen=True)
class Matches:
    """A query within a scope. `archived` applies to the viewer's own library; None means both."""

    viewer: Viewer
    query: Node = EVERYTHING
    scope: str = Scope.MINE
    archived: bool | None = False
    also: Q | None = None
    # Shared with the searches that are derived from this one.
    _known: dict[str, Q] = field(default_factory=dict, compare=False, repr=False)

    def narrowed(self, query: Node) -> "Matches":
        return replace(self, query=And((self.query, query)))

    def filtered(self, condition: Q) -> "Matches":
        return replace(self, also=condition & (self.also or Q()))

    @cached_property
    def bookmarks(self) -> QuerySet[Bookmark]:
        if self.scope == Scope.MINE:
            found = Bookmark.objects.filter(owner=self.viewer.pk or 0)
            if self.archived is not None:
                # Not `is_archived=False`, which Django writes in a way that SQLite cannot index.
                found = found.filter(is_archived__in=[self.archived])
        else:
            found = Bookmark.objects.visible_to(self.viewer)
            if self.scope == Scope.FRIENDS:
                if "network" not in self._known:
                    self._known["network"] = in_network(self.viewer)
                found = found.filter(self._known["network"])
        return found.filter(_condition(self.query, self.viewer), self.also or Q())

    def count(self) -> int:
        if self.scope == Scope.MINE and self.query == EVERYTHING and not self.also:
            library = library_of(self.viewer)
            return {False: library.active, True: library.archived, None: library.size}[
                self.archived
            ]
        if expression := self._whole_expression:
            return _from_index("count(*)", expression)[0]
        return self.bookmarks.count()

    def newest_ids(self, limit: int, offset: int = 0) -> list[int]:
        if expression := self._whole_expression:
            ending = f"ORDER BY rowid DESC LIMIT {limit:d} OFFSET {offset:d}"
            return _from_index(f"rowid & {ID_MASK}", expression, ending)
        added: F | Coalesce = F("date_added")
        if connection.vendor == "postgresql" and dialects.has_prefix(self.query):
            # It takes every prefix to be common, and would walk all bookmarks by date for a rare
            # one. No index has this order, so it asks the text index.
            added = Coalesce(added, added)
        ordered = self.bookmarks.order_by(added.desc(), "-pk")
        return list(ordered.values_list("pk", flat=True)[offset : offset + limit])

    def fetch(self, ids: Sequence[int]) -> list[Bookmark]:
        """The bookmarks for ids that this search gave, in the same order."""
        found = Bookmark.objects.filter(pk__in=spelt_out(filter(None, ids)))
        if self.scope != Scope.MINE:
            found = found.select_related("owner")
        by_id = {bookmark.pk: bookmark for bookmark in found}
        return [by_id[pk] for pk in ids if pk in by_id]

    @cached_property
    def _whole_expression(self) -> str:
        """SQLite can count and order a search of one's own library without leaving the index."""
        own = self.scope == Scope.MINE and self.archived is not None and not self.also
        if not (own and connection.vendor == "sqlite" and dialects.is_indexed(self.query)):
            return ""
        expression, negated = dialects.fts5(self.query, self.viewer.pk)
        shelf = shelf_token(self.viewer.pk or 0, bool(self.archived))
        return f'"{shelf}" {"NOT" if negated else "AND"} {expression}'


def in_network(viewer: Viewer) -> Q:
    """Shared by a friend, or by someone the viewer follows."""
    network = friend_ids(viewer).union(followed_ids(viewer))
    # Spelt out, as the best plan depends on how many they are and on how much each has saved.
    return Q(owner__in=spelt_out(network)) & ~Q(visibility=Visibility.PRIVATE)


def _from_index(column: str, expression: str, ending: str = "") -> list[int]:
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {column} FROM {FTS_TABLE} WHERE {FTS_TABLE} MATCH %s {ending}", [expression]
        )
        return [value for (value,) in cursor.fetchall()]


class _InIndex(Func):
    output_field = models.BooleanField()

    def __init__(self, query: Node, viewer: Viewer) -> None:
        super().__init__(F("pk"), F("terms"))
        self.query, self.viewer_id = query, viewer.pk

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> tuple[str, list[Any]]:
        expression, negated = dialects.fts5(self.query, self.viewer_id)
        column = compiler.compile(self.source_expressions[0])[0]
        found = f"SELECT rowid & {ID_MASK} FROM {FTS_TABLE} WHERE {FTS_TABLE} MATCH %s"
        return f"{column} {'NOT IN' if negated else 'IN'} ({found})", [expression]

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> tuple[str, list[Any]]:
        column = compiler.compile(self.source_expressions[1])[0]
        return f"{column} @@ %s::tsquery", [dialects.tsquery(self.query, self.viewer_id)]


def _condition(node: Node, viewer: Viewer) -> Q:
    if dialects.is_indexed(node):
        return Q(_InIndex(node, viewer))
    match node:
        case And(parts) | Or(parts):
            indexed = tuple(filter(dialects.is_indexed, parts))
            conditions = [_condition(part, viewer) for part in parts if part not in indexed]
            if indexed:
                conditions.append(Q(_InIndex(type(node)(indexed), viewer)))
            return reduce(operator.and_ if isinstance(node, And) else operator.or_, conditions, Q())
        case Not(part):
            return ~_condition(part, viewer)
        case Added(side, day):
            moment = datetime.combine(day, time.min, timezone.get_current_timezone())
            return Q(date_added__lt=moment) if side == "before" else Q(date_added__gte=moment)
        case Filter("user", name):
            return Q(owner__in=User.objects.filter(username__iexact=name))
        case Filter("url", url):
            return Q(page=page_of(url)) | _condition(Text(bare_address(url)), viewer)
        case Filter("flag", flag):
            # These describe the viewer's own bookmarks; on anyone else's they would be a probe.
            return Q(owner=viewer.pk or 0) & _FLAGS[flag]
    raise AssertionError(node)


_FLAGS = {
    "unread": Q(unread=True),
    "untagged": Q(tags=""),
    "dead": Q(is_dead=True),
    "archived": Q(is_archived=True),
    **{visibility: Q(visibility=visibility) for visibility in Visibility.values},
}


def search(
    viewer: Viewer, text: str, *, scope: str = Scope.MINE, archived: bool | None = False
) -> Matches:
    query = checked_query(text)
    asks_for_archived = Filter("flag", "archived") in wanted(query)
    return Matches(viewer, query, scope, None if asks_for_archived else archived)


def matching_text(text: str, viewer: Viewer) -> Q:
    """A search with no scope at all, for the admin."""
    return _condition(checked_query(text), viewer)
