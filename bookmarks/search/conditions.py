"""A query as a condition on bookmarks."""

import operator
from datetime import datetime, time
from functools import reduce
from typing import Any

from django.db import models
from django.db.models import F, Func, Q
from django.utils import timezone

from bookmarks.core import dialects
from bookmarks.core.query import Added, And, Filter, Node, Not, Or, Text
from bookmarks.core.terms import bare_address
from bookmarks.core.urls import page_of
from bookmarks.search.schema import FTS_TABLE, ID_MASK
from people.models import User, Viewer
from people.visibility import Visibility

_FLAGS = {
    "unread": Q(unread=True),
    "untagged": Q(tags=""),
    "dead": Q(is_dead=True),
    "archived": Q(is_archived=True),
    **{visibility: Q(visibility=visibility) for visibility in Visibility.values},
}


def condition(node: Node, viewer: Viewer) -> Q:
    if dialects.is_indexed(node):
        return Q(_InIndex(node, viewer))
    match node:
        case And(parts) | Or(parts):
            indexed = tuple(filter(dialects.is_indexed, parts))
            conditions = [condition(part, viewer) for part in parts if part not in indexed]
            if indexed:
                conditions.append(Q(_InIndex(type(node)(indexed), viewer)))
            return reduce(operator.and_ if isinstance(node, And) else operator.or_, conditions, Q())
        case Not(part):
            return ~condition(part, viewer)
        case Added(side, day):
            moment = datetime.combine(day, time.min, timezone.get_current_timezone())
            return Q(date_added__lt=moment) if side == "before" else Q(date_added__gte=moment)
        case Filter("user", name):
            return Q(owner__in=User.objects.filter(username__iexact=name))
        case Filter("url", url):
            return Q(page=page_of(url)) | condition(Text(bare_address(url)), viewer)
        case Filter("flag", flag):
            # These describe the viewer's own bookmarks; on anyone else's they would be a probe.
            return Q(owner=viewer.pk or 0) & _FLAGS[flag]
    raise AssertionError(node)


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
