"""The serving rebuild's public tags, less those that have since left every public bookmark."""

from collections.abc import Collection, Sequence

import orjson
from django.db.models import Exists, OuterRef

from bookmarks.models import Cell
from recommender.core.tags.public_tags import Neighbour, Usage
from recommender.models import Generation
from recommender.tags.models import SiteTag


class StoredTags:
    def __init__(self) -> None:
        self.generation = Generation.objects.serving().values_list("pk", flat=True).first()
        self._rows = SiteTag.objects.filter(generation=self.generation or 0)
        self._in_use = Exists(Cell.objects.filter(tag=OuterRef("name")))

    def neighbours(self, keys: Collection[str]) -> dict[str, Sequence[Neighbour]]:
        rows = self._rows.filter(spelling__in=keys).values_list("name", "neighbours")
        found = {name: [Neighbour(*row) for row in orjson.loads(text)] for name, text in rows}
        gone = self.gone({*found, *(near.name for group in found.values() for near in group)})
        return {
            name: [near for near in group if near.name not in gone]
            for name, group in found.items()
            if name not in gone
        }

    def usage(self, names: Collection[str]) -> dict[str, Usage]:
        rows = self._rows.filter(name__in=names).values_list("name", *Usage._fields)
        return {name: Usage(*usage) for name, *usage in rows}

    def gone(self, names: Collection[str]) -> set[str]:
        return set(self._rows.filter(~self._in_use, name__in=names).values_list("name", flat=True))
