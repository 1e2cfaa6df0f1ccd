"""The counters that follow from bookmarks: library totals, tag counts and RATC's cells."""

from collections import Counter
from typing import Protocol

from django.db.models import F
from django.utils import timezone

from bookmarks.core.tags import shareable
from bookmarks.models import Cell, Click, Library, Tag
from common.bulk import insert_rows
from common.core.batches import batched
from people.visibility import Visibility


class Counted(Protocol):
    page: int
    tags: str
    visibility: str
    unread: bool
    is_archived: bool


class Tally:
    """Collects what one write changes, and applies the net effect in a few statements."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.uses: Counter[str] = Counter()
        self.public_uses: Counter[str] = Counter()
        self.cells: Counter[tuple[int, str]] = Counter()

    def count(self, bookmark: Counted, step: int) -> None:
        library, tags = self.library, bookmark.tags.split()
        library.size += step
        library.archived += step * bookmark.is_archived
        library.unread += step * (bookmark.unread and not bookmark.is_archived)
        for tag in tags:
            self.uses[tag] += step
        if bookmark.visibility == Visibility.PUBLIC:
            library.public += step
            for tag in shareable(tags):
                self.public_uses[tag] += step
                self.cells[bookmark.page, tag] += step

    def apply(self) -> None:
        self.library.changed_at = timezone.now()
        self.library.save(force_update=True)
        self._apply_to_tags()
        self._apply_to_cells()

    def _apply_to_tags(self) -> None:
        owner, now = self.library.pk, timezone.now()
        changed = [tag for tag, step in self.uses.items() if step or self.public_uses[tag]]
        insert_rows(
            Tag,
            ["owner", "name", "count", "public_count", "date_added"],
            [(owner, tag, self.uses[tag], self.public_uses[tag], now) for tag in changed],
            on_conflict="(owner_id, name) DO UPDATE SET"
            " count = bookmarks_tag.count + excluded.count,"
            " public_count = bookmarks_tag.public_count + excluded.public_count",
        )
        for names in batched((tag for tag in changed if self.uses[tag] < 0), 900):
            Tag.objects.filter(owner=owner, name__in=names, count=0).delete()

    def _apply_to_cells(self) -> None:
        # In one order, so that two members' writes cannot deadlock.
        changed = sorted((*cell, step) for cell, step in self.cells.items() if step)
        owner = self.library.pk
        insert_rows(
            Cell,
            ["page", "tag", "assignments", "weight", "savers"],
            [(page, tag, step, step, step * owner) for page, tag, step in changed],
            on_conflict="(page, tag) DO UPDATE SET"
            " assignments = bookmarks_cell.assignments + excluded.assignments,"
            " weight = bookmarks_cell.weight + excluded.weight,"
            " savers = bookmarks_cell.savers + excluded.savers",
        )
        for pages in batched({page for page, _, step in changed if step < 0}, 900):
            emptied = Cell.objects.filter(page__in=pages, assignments=0)
            for page, tag in emptied.filter(weight__gt=0).values_list("page", "tag"):
                # Nothing public is left to carry these clicks, so they go back to their makers.
                Click.objects.filter(page=page, tag=tag).update(
                    own=F("own") + F("shared"), shared=0
                )
            emptied.delete()
