"""The three ways a library changes. Each keeps the search index and every counter in step.

They take values that are already clean; `bookmarks.services` cleans what people send.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from operator import attrgetter

from django.db import connection, transaction
from django.utils import timezone

from bookmarks.core.terms import index_terms
from bookmarks.core.urls import page_of
from bookmarks.models import Bookmark, Library, PageText
from bookmarks.search.schema import stored_terms
from bookmarks.tallies import Tally
from common.bulk import insert_rows
from common.core.batches import batched
from people.models import User
from people.visibility import Visibility

BATCH = 900


@dataclass(slots=True)
class Draft:
    """A bookmark to be. It is much cheaper to make than a model instance."""

    url: str
    title: str = ""
    description: str = ""
    notes: str = ""
    tags: str = ""
    visibility: str = Visibility.PRIVATE.value
    unread: bool = False
    is_archived: bool = False
    may_fetch: bool = True
    is_dead: bool = False
    date_added: datetime = field(default_factory=timezone.now)
    date_modified: datetime = field(default_factory=timezone.now)
    page: int = 0

    def __post_init__(self) -> None:
        self.page = self.page or page_of(self.url)


_FIELDS = list(Draft.__slots__)
_WRITTEN = [*_FIELDS, "owner", "revision", "terms"]
_values_of = attrgetter(*_FIELDS)


@contextmanager
def locked(owner: User) -> Iterator[Library]:
    """A transaction in which nobody else changes this library. Read what you will change in it."""
    with transaction.atomic():
        yield Library.objects.select_for_update().get_or_create(owner=owner)[0]


def add(library: Library, drafts: Sequence[Draft], *, ids: Sequence[int] = ()) -> dict[int, int]:
    """Returns the new ids by page. A page that is already saved is left as it is.

    `ids` gives drafts that come back from the bin the ids that they had.
    """
    library.revision += 1
    distinct: dict[int, Draft] = {}
    for draft in drafts:
        distinct.setdefault(draft.page, draft)
    # FTS5 is several times quicker when rows come in its own order.
    ordered = sorted(distinct.values(), key=attrgetter("date_added"))
    old_ids = {draft.page: (pk,) for draft, pk in zip(drafts[::-1], ids[::-1], strict=False)}
    created = dict(
        insert_rows(
            Bookmark,
            [*_WRITTEN, "id"] if ids else _WRITTEN,
            (_row(library, draft) + old_ids.get(draft.page, ()) for draft in ordered),
            on_conflict="(owner_id, page) DO NOTHING",
            returning="page, id",
        )
    )
    tally = Tally(library)
    for page in created:
        tally.count(distinct[page], +1)
    tally.apply()
    return created


def update(library: Library, bookmarks: Sequence[Bookmark]) -> None:
    """Stores changed instances, and indexes their page text. The caller sets `date_modified`."""
    library.revision += 1
    tally = Tally(library)
    for batch in batched(bookmarks, BATCH):
        changed = {bookmark.pk: bookmark for bookmark in batch}
        before = _counted(library, list(changed))
        texts = dict(PageText.objects.filter(pk__in=changed).values_list("pk", "text"))
        for old in before:
            new = changed[old.pk]
            new.page, new.revision = page_of(new.url), library.revision
            tally.count(old, -1)
            tally.count(new, +1)
        insert_rows(
            Bookmark,
            ["id", *_WRITTEN],
            [(old.pk, *_row(library, changed[old.pk], texts.get(old.pk, ""))) for old in before],
            on_conflict="(id) DO UPDATE SET "
            + ", ".join(f"{name} = excluded.{name}" for name in _WRITTEN if name != "owner"),
        )
    tally.apply()


def remove(library: Library, ids: Sequence[int]) -> None:
    """For good: the bin is a layer above."""
    library.revision += 1
    tally = Tally(library)
    for batch in batched(ids, BATCH):
        found = _counted(library, batch)
        for old in found:
            tally.count(old, -1)
        Bookmark.objects.filter(pk__in=[old.pk for old in found]).only("pk").delete()
    tally.apply()


def _counted(library: Library, ids: Sequence[int]) -> list[Bookmark]:
    found = Bookmark.objects.filter(pk__in=ids).order_by("date_added", "pk")
    counted = found.only("owner", "page", "tags", "visibility", "unread", "is_archived")
    return [bookmark for bookmark in counted if bookmark.owner_id == library.pk]


def _row(library: Library, bookmark: Draft | Bookmark, page_text: str = "") -> tuple[object, ...]:
    terms = index_terms(
        owner=library.owner_id,
        archived=bookmark.is_archived,
        url=bookmark.url,
        title=bookmark.title,
        description=bookmark.description,
        tags=bookmark.tags.split(),
        notes=bookmark.notes,
        page_text=page_text,
    )
    stored = stored_terms(terms, connection.vendor)
    return (*_values_of(bookmark), library.owner_id, library.revision, stored)
