"""Export, then import, gives back the same library."""

import itertools
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bookmarks.services import save_bookmark
from bookmarks.transfer.exporting import export_library

AWKWARD = [
    *("None", "no_tag", "system:unfiled", "linkding:bookmarks.archived", "#", "#/#", "İ", "a/b"),
    *("[linkding-notes]", "[/linkding-notes]", "<blockquote>", "</blockquote>", "</DL>", "<hr>"),
    *('<DT><A HREF="x">', "<script>", "&amp;", "&copy=", "&#10;", "url", "null"),
    *"=+-@'\",;|\\ \t\n\r\xa0\u2028\ufeff\x85",
]
fragments = st.sampled_from(AWKWARD) | st.text(max_size=4)
texts = st.lists(fragments, max_size=5).map("".join)
paths = texts.map(lambda text: "".join(filter(str.isprintable, text)))
bookmarks = st.fixed_dictionaries(
    {
        "url": st.builds(
            str.__add__, st.sampled_from(["https://a.example/", "ftp://a/", "javascript:a"]), paths
        ),
        "title": texts,
        "description": texts,
        "notes": texts,
        "tag_names": st.lists(fragments, max_size=4),
        "visibility": st.sampled_from(["private", "friends", "public"]),
        "unread": st.booleans(),
        "is_archived": st.booleans(),
        "date_added": st.integers(10**6, 7 * 10**15).map(
            lambda microseconds: datetime.fromtimestamp(microseconds / 1e6, UTC)
        ),
    }
)
names = (f"member{number}" for number in itertools.count())


@pytest.mark.parametrize("kind", ["html", "json", "csv"])
@settings(max_examples=30)
@given(st.lists(bookmarks, min_size=1, max_size=6))
def test_round_trip(kind, make_user, imported, library, saved):
    before, after = make_user(next(names)), make_user(next(names))
    for fields in saved:
        save_bookmark(owner=before, **fields)
    file = b"".join(export_library(owner=before, kind=kind))
    source = imported(file, user=after, keep_visibility=True)
    assert library(after) == library(before)
    assert not source.remarks.exists()
    assert imported(file, user=before).unchanged == source.added
