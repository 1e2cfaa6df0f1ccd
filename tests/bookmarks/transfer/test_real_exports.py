"""Real files against the counts and samples in the EXPECTED.csv beside them."""

import csv
import json
import os
from pathlib import Path

import pytest

from bookmarks.core.formats import read_entries
from bookmarks.core.tags import listed_tags
from bookmarks.core.urls import is_web, page_of

DATA = os.environ.get("TAGTRAIL_REAL_DATA")
CASES = [
    pytest.param(listing.parent / row["file"], row, id=row["file"])
    for folder in (("exports", "collection") if DATA else ())
    for listing in [Path(DATA) / folder / "EXPECTED.csv"]
    for row in csv.DictReader(listing.read_text(encoding="utf-8").splitlines())
]


@pytest.mark.skipif(not DATA, reason="Set TAGTRAIL_REAL_DATA to run the tests on real data.")
@pytest.mark.parametrize(("path", "expected"), CASES)
def test_real_export(imported, owner, path, expected):
    with path.open("rb") as file:
        entries = list(read_entries(file))
    web_urls = {entry.url for entry in entries if is_web(entry.url)}
    assert len(web_urls) == int(expected["distinct_http_urls"])
    assert sum(not is_web(entry.url) for entry in entries) == int(expected["non_http_entries"])
    private = sum(entry.visibility == "private" for entry in entries)
    assert private == int(expected["private_entries"])

    source = imported(path.read_bytes(), keep_visibility=True)
    assert source.entries == int(expected["link_entries"])
    assert source.entries == source.added + source.repeated + source.skipped
    if not web_urls:
        assert (source.state, source.error) == ("failed", "No links were found in the file.")
        return
    saved = {bookmark.page for bookmark in owner.bookmarks.all() if is_web(bookmark.url)}
    assert saved == set(map(page_of, web_urls))

    sample = owner.bookmarks.get(url=expected["sample_url"])
    assert sample.title == expected["sample_title"]
    own_tags = listed_tags(json.loads(expected["sample_tags"]))
    assert sample.tag_names[: len(own_tags)] == own_tags
    mentions = [entry for entry in entries if entry.url == sample.url]
    if len(mentions) == 1:
        assert len(sample.tag_names) == len(own_tags) + len(mentions[0].folders)
    if expected["sample_date_utc"]:
        assert f"{sample.date_added:%FT%TZ}" == expected["sample_date_utc"]
    if expected["sample_private"]:
        assert (sample.visibility == "private") == (expected["sample_private"] == "yes")

    again = imported(path.read_bytes(), keep_visibility=True)
    assert again.unchanged == source.added
