"""Writing an import's batches to the library, and taking them back.

A batch, its counts and its undo record change in one transaction, so a crash costs nothing.
"""

from dataclasses import replace
from datetime import datetime

from django.db.models import F
from django.utils import timezone

from bookmarks import writing
from bookmarks.core.formats.fitting import Incoming, merge
from bookmarks.models import Bookmark
from bookmarks.transfer.models import Batch, Import, ImportState, Outcome
from bookmarks.transfer.rows import remark, store_remarks, unpack

_MERGED_FIELDS = ("title", "description", "notes", "tags")


def write_next(source: Import) -> None:
    row = Import.objects.filter(pk=source.pk, state=ImportState.WRITING)
    waiting = source.batches.filter(written_at=None)
    batch = waiting.order_by("number").first()
    if not batch:
        row.update(state=ImportState.DONE)
        return
    incoming = {bookmark.page: bookmark for bookmark in unpack(batch.pending)}
    drafts = list(map(as_draft, incoming.values()))
    with writing.locked(source.owner) as library:
        batch.written_at = timezone.now()
        if not row.exists() or not waiting.filter(pk=batch.pk).exists():
            return
        saved = list(Bookmark.objects.filter(owner=source.owner, page__in=incoming))
        if changed := _merge_into(saved, incoming, batch):
            writing.update(library, changed)
        known = {bookmark.page for bookmark in saved}
        if new := [draft for draft in drafts if draft.page not in known]:
            batch.added_ids = list(writing.add(library, new).values())
        batch.pending = b""
        batch.save()
        Import.objects.filter(pk=source.pk).update(
            added=F("added") + len(new),
            updated=F("updated") + len(changed),
            unchanged=F("unchanged") + len(saved) - len(changed),
        )


def undo_next(source: Import) -> None:
    with writing.locked(source.owner) as library:
        batch = source.batches.exclude(written_at=None).order_by("-number").first()
        row = Import.objects.filter(pk=source.pk)
        if not batch:
            source.batches.all().only("pk").delete()
            source.remarks.all().delete()
            source.path.unlink(missing_ok=True)
            row.update(state=ImportState.UNDONE)
            return
        # An import never dates a change later than its batch, so a later date is the owner's edit.
        written = Bookmark.objects.filter(pk__in=[*batch.added_ids, *batch.earlier_values])
        edited = set(
            written.filter(date_modified__gt=batch.written_at).values_list("pk", flat=True)
        )
        writing.remove(library, [pk for pk in batch.added_ids if pk not in edited])
        merged = list(Bookmark.objects.filter(pk__in=set(map(int, batch.earlier_values)) - edited))
        for bookmark in merged:
            for name, value in batch.earlier_values[str(bookmark.pk)].items():
                is_time = name == "date_modified"
                setattr(bookmark, name, datetime.fromisoformat(value) if is_time else value)
        writing.update(library, merged)
        row.update(
            undone=F("undone") + len(batch.added_ids) + len(batch.earlier_values),
            kept=F("kept") + len(edited),
        )
        batch.delete()


def as_draft(incoming: Incoming) -> writing.Draft:
    return writing.Draft(
        page=incoming.page,
        url=incoming.url,
        title=incoming.title,
        description=incoming.description,
        notes=incoming.notes,
        tags=" ".join(incoming.tags),
        visibility=incoming.visibility,
        unread=incoming.unread,
        is_archived=incoming.is_archived,
        may_fetch=False,
        date_added=incoming.date_added,
        date_modified=incoming.date_modified,
    )


def _merge_into(
    saved: list[Bookmark], incoming: dict[int, Incoming], batch: Batch
) -> list[Bookmark]:
    """Returns those that gained something, and notes in the batch what they were before."""
    changed, remarks = [], []
    for bookmark in saved:
        other = incoming[bookmark.page]
        merged = replace(
            other,
            title=bookmark.title,
            description=bookmark.description,
            notes=bookmark.notes,
            tags=bookmark.tag_names,
            visibility=bookmark.visibility,
        )
        notes = merge(merged, other)
        values = merged.title, merged.description, merged.notes, " ".join(merged.tags)
        gains = {
            name: value
            for name, value in zip(_MERGED_FIELDS, values, strict=True)
            if value != getattr(bookmark, name)
        }
        if gains:
            earlier = {name: getattr(bookmark, name) for name in gains}
            earlier["date_modified"] = bookmark.date_modified.isoformat()
            batch.earlier_values[bookmark.pk] = earlier
            for name, value in (*gains.items(), ("date_modified", batch.written_at)):
                setattr(bookmark, name, value)
            changed.append(bookmark)
            notes.insert(
                0, f"You had saved it already; the file added to its {' and '.join(gains)}."
            )
        if notes:
            remarks.append(remark(other.position, Outcome.MERGED, other, *notes))
    store_remarks(batch.source, remarks)
    return changed
