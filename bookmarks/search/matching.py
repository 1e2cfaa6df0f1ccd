"""Which bookmarks a query finds."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from django.db import connection, models
from django.db.models import Q, QuerySet

from bookmarks.cleaning import checked_query
from bookmarks.core import dialects
from bookmarks.core.query import EVERYTHING, And, Filter, Node, wanted
from bookmarks.core.terms import shelf_token
from bookmarks.models import Bookmark
from bookmarks.search.conditions import condition
from bookmarks.search.postgresql import Plan
from bookmarks.search.schema import FTS_TABLE, ID_MASK
from bookmarks.selectors import library_of
from common.compiled import spelt_out
from people.models import Viewer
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
    _known: dict[Hashable, Any] = field(default_factory=dict, compare=False, repr=False)

    def narrowed(self, query: Node) -> "Matches":
        return replace(self, query=And((self.query, query)))

    def filtered(self, also: Q) -> "Matches":
        return replace(self, also=also & (self.also or Q()))

    @property
    def is_own(self) -> bool:
        return self.scope == Scope.MINE

    @property
    def in_scope(self) -> QuerySet[Bookmark]:
        """What is searched, before the query and `also`."""
        if self.is_own:
            own = Bookmark.objects.filter(owner=self.viewer.pk or 0)
            # Not `is_archived=False`, which Django writes in a way that SQLite cannot index.
            return own if self.archived is None else own.filter(is_archived__in=[self.archived])
        if self.scope not in self._known:
            network = in_network(self.viewer) if self.scope == Scope.FRIENDS else Q()
            self._known[self.scope] = Bookmark.objects.visible_to(self.viewer).filter(network)
        return self._known[self.scope]

    @cached_property
    def bookmarks(self) -> QuerySet[Bookmark]:
        """For reading all of the matches."""
        if self._plan:
            return self._plan.from_index
        return self.in_scope.filter(condition(self.query, self.viewer), self.also or Q())

    @property
    def row_by_row(self) -> QuerySet[Bookmark]:
        """The same, for a caller that narrows them to a few by some other index."""
        return self._plan.row_by_row if self._plan else self.bookmarks

    @property
    def few(self) -> dict[int, int] | None:
        """Each match's page by its id, if the database has had to list them all anyway."""
        return self._plan.few if self._plan else None

    @property
    def has_many(self) -> bool:
        """Whether they seem to be so many that trying any page soon finds one."""
        return bool(self._plan) and self.few is None

    def count(self) -> int:
        if self.is_own and self.query == EVERYTHING and not self.also:
            library = library_of(self.viewer)
            return {False: library.active, True: library.archived, None: library.size}[
                self.archived
            ]
        if expression := self._whole_expression:
            return _from_index("count(*)", expression)[0]
        return self.bookmarks.count() if self.few is None else len(self.few)

    def count_up_to(self, most: int) -> int:
        if self.few is not None or self._whole_expression:
            return min(self.count(), most)
        return self.bookmarks[:most].count()

    def newest_ids(self, limit: int, offset: int = 0) -> list[int]:
        if self._plan:
            return self._plan.newest_ids(limit, offset)
        if expression := self._whole_expression:
            ending = f"ORDER BY rowid DESC LIMIT {limit:d} OFFSET {offset:d}"
            return _from_index(f"rowid & {ID_MASK}", expression, ending)
        ordered = self.bookmarks.order_by("-date_added", "-pk")
        return list(ordered.values_list("pk", flat=True)[offset : offset + limit])

    def fetch(self, ids: Sequence[int]) -> list[Bookmark]:
        """The bookmarks for ids that this search gave, in the same order."""
        found = Bookmark.objects.filter(pk__in=spelt_out(filter(None, ids)))
        if not self.is_own:
            found = found.select_related("owner")
        by_id = {bookmark.pk: bookmark for bookmark in found}
        return [by_id[pk] for pk in ids if pk in by_id]

    @cached_property
    def _plan(self) -> Plan | None:
        if connection.vendor != "postgresql":
            return None
        indexed, rest = dialects.split(self.query)
        # In one's own library, the token of its shelf is such a term.
        if not (dialects.needs_a_term(indexed) or (self.is_own and indexed.parts)):
            return None
        key = indexed, rest, self.scope, self.archived, self.also
        return self._known.get(key) or self._known.setdefault(key, Plan(self, indexed, rest))

    @cached_property
    def _whole_expression(self) -> str:
        """SQLite can count and order a search of one's own library without leaving the index."""
        own = self.is_own and self.archived is not None and not self.also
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


def search(
    viewer: Viewer, text: str, *, scope: str = Scope.MINE, archived: bool | None = False
) -> Matches:
    query = checked_query(text)
    asks_for_archived = Filter("flag", "archived") in wanted(query)
    return Matches(viewer, query, scope, None if asks_for_archived else archived)


class _Unscoped(Matches):
    @property
    def in_scope(self) -> QuerySet[Bookmark]:
        return Bookmark.objects.all()


def search_for_admin(admin: Viewer, text: str) -> QuerySet[Bookmark]:
    """Among all bookmarks, whoever may see them."""
    matches = _Unscoped(admin, checked_query(text), Scope.EVERYONE)
    if matches.few is None:
        return matches.bookmarks
    return matches.in_scope.filter(pk__in=spelt_out(matches.few))
