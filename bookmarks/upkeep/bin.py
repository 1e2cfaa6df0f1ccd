"""Moving bookmarks into the bin and out of it. The caller holds the library's lock."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields
from datetime import timedelta
from typing import Any
from uuid import UUID

import orjson
from django.db import models
from django.utils import timezone

from bookmarks import writing
from bookmarks.core.formats.entry import paragraphs
from bookmarks.core.formats.fitting import Incoming, merge
from bookmarks.core.limits import MAX_LENGTHS
from bookmarks.core.urls import page_of
from bookmarks.models import Bookmark, Library, PageText
from bookmarks.reader.models import LinkCheck
from bookmarks.upkeep.models import Binned

KEPT_FOR = timedelta(days=30)
ATTACHED: tuple[Any, ...] = (PageText, LinkCheck)
_FIELDS = [field.name for field in fields(writing.Draft) if field.name != "page"]


def throw_away(library: Library, ids: Sequence[int], deletion: UUID) -> int:
    found = Bookmark.objects.filter(pk__in=ids).values("id", "owner_id", *_FIELDS)
    rows = {row["id"]: row for row in found if row["owner_id"] == library.pk}
    attached: dict[int, dict[str, Any]] = defaultdict(dict)
    for model in ATTACHED:
        for values in model.objects.filter(pk__in=rows).values():
            pk = values.pop("bookmark_id")
            # Django's own encoder would round the times.
            attached[pk][model.__name__] = orjson.loads(orjson.dumps(values))
    now = timezone.now()
    Binned.objects.bulk_create(
        Binned(**row, deletion=deletion, deleted_at=now, attached=attached[pk])
        for pk, row in rows.items()
    )
    writing.remove(library, list(rows))
    return len(rows)


def take_out(library: Library, ids: Sequence[int]) -> tuple[int, int]:
    """A page that was saved again meanwhile is merged into that bookmark.

    Returns how many came back, and how many stay as their notes would not fit.
    """
    binned = [row for row in Binned.objects.filter(pk__in=ids) if row.owner_id == library.pk]
    drafts = {row.pk: writing.Draft(**{n: getattr(row, n) for n in _FIELDS}) for row in binned}
    added = writing.add(library, list(drafts.values()), ids=list(drafts))
    changed: dict[int, Bookmark] = {}
    homes: dict[Binned, int] = {}
    for row in binned:
        page = drafts[row.pk].page
        if added.get(page) == row.pk:
            homes[row] = row.pk
            continue
        twin = Bookmark.objects.get(owner=library.pk, page=page)
        twin = changed.get(twin.pk, twin)
        if _merge_into(twin, row):
            changed[twin.pk], homes[row] = twin, twin.pk
    for model in ATTACHED:
        _reattach(model, homes)
    with_text = {pk for row, pk in homes.items() if PageText.__name__ in row.attached}
    unindexed = Bookmark.objects.filter(pk__in=with_text - changed.keys())
    if stale := [*changed.values(), *unindexed]:
        writing.update(library, stale)
    Binned.objects.filter(pk__in=[row.pk for row in homes]).delete()
    return len(homes), len(binned) - len(homes)


def _reattach(model: type[models.Model], homes: dict[Binned, int]) -> None:
    name = model.__name__
    rows = [model(pk=pk, **row.attached[name]) for row, pk in homes.items() if name in row.attached]
    model._default_manager.bulk_create(rows, ignore_conflicts=True)


def _merge_into(twin: Bookmark, row: Binned) -> bool:
    kept, other = _as_incoming(twin), _as_incoming(row)
    merge(kept, other)
    if row.title not in (kept.title, ""):
        kept.notes = paragraphs(kept.notes, row.title)
    if len(kept.notes) >= MAX_LENGTHS["notes"] or row.notes not in kept.notes:
        return False
    twin.title, twin.description, twin.notes = kept.title, kept.description, kept.notes
    twin.tag_names, twin.date_modified = kept.tags, timezone.now()
    twin.date_added = min(twin.date_added, row.date_added)
    return True


def _as_incoming(row: Bookmark | Binned) -> Incoming:
    same = {field.name for field in fields(Incoming)} - {"position", "page", "tags"}
    values = {name: getattr(row, name) for name in same}
    return Incoming(position=0, page=page_of(row.url), tags=row.tag_names, **values)
