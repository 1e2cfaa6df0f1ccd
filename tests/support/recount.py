"""Checks every counter and the search index against the bookmarks themselves."""

from collections import Counter

from django.db import connection

from bookmarks.core.query import Filter
from bookmarks.core.tags import shareable
from bookmarks.core.urls import page_of
from bookmarks.models import Bookmark, Cell, Click, Library, Tag
from bookmarks.search.matching import Matches, search
from common.core.text import words


def assert_all_adds_up():
    bookmarks = list(Bookmark.objects.all())
    assert all(it.page == page_of(it.url) for it in bookmarks)
    public = [it for it in bookmarks if it.visibility == "public"]

    uses = Counter((it.owner_id, tag) for it in bookmarks for tag in it.tag_names)
    shared = Counter((it.owner_id, tag) for it in public for tag in shareable(it.tag_names))
    tags = {(it.owner_id, it.name): (it.count, it.public_count) for it in Tag.objects.all()}
    assert {key: counts for key, counts in tags.items() if counts != (0, 0)} == {
        key: (count, shared[key]) for key, count in uses.items()
    }

    savers, clicks = {}, Counter()
    for it in public:
        for tag in shareable(it.tag_names):
            savers.setdefault((it.page, tag), []).append(it.owner_id)
    for click in Click.objects.filter(shared__gt=0):
        clicks[click.page, click.tag] += click.shared
    assert clicks.keys() <= savers.keys()
    assert {
        (it.page, it.tag): (it.assignments, it.weight, it.savers) for it in Cell.objects.all()
    } == {
        cell: (len(owners), len(owners) + clicks[cell], sum(owners))
        for cell, owners in savers.items()
    }

    assert {it.owner_id for it in bookmarks} <= set(Library.objects.values_list("pk", flat=True))
    for library in Library.objects.all():
        own = [it for it in bookmarks if it.owner_id == library.pk]
        assert (library.size, library.archived, library.unread, library.public) == (
            len(own),
            sum(it.is_archived for it in own),
            sum(it.unread and not it.is_archived for it in own),
            sum(it.visibility == "public" for it in own),
        )
        _assert_indexed(library.owner, own)
    if connection.vendor == "sqlite":
        _assert_index_holds_nothing_else()


def _assert_indexed(owner, own):
    for archived in (False, True):
        shelf = [it for it in own if it.is_archived == archived]
        for tag in sorted({tag for it in own for tag in it.tag_names})[:20]:
            found = Matches(owner, Filter("tag", tag), archived=archived).newest_ids(len(own) + 1)
            assert sorted(found) == sorted(
                it.pk
                for it in shelf
                if any(f"{name}/".startswith(f"{tag}/") for name in it.tag_names)
            )
        for it in shelf[:20]:
            for word in words(it.title)[:2]:
                assert it.pk in search(owner, f'"{word}"', archived=archived).newest_ids(len(own))


def _assert_index_holds_nothing_else():
    with connection.cursor() as cursor:
        cursor.execute("CREATE VIRTUAL TABLE temp.found USING fts5vocab(main, bookmarks_fts, row)")
        cursor.execute("SELECT term, cnt FROM temp.found")
        indexed = dict(cursor.fetchall())
        cursor.execute("DROP TABLE temp.found")
    stored = Counter(" ".join(Bookmark.objects.values_list("terms", flat=True)).split(" "))
    assert indexed == {term: count for term, count in stored.items() if term}
