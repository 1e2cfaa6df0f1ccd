"""Faults that other bookmark managers have shipped in import and export."""

from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from bookmarks.core.tags import typed_tags
from bookmarks.services import edit_bookmark, save_bookmark
from bookmarks.transfer import tasks
from bookmarks.transfer.exporting import export_library
from tests.bookmarks.transfer.samples import link, netscape, numbered_links

URL = "https://example.com/"
every_format = pytest.mark.parametrize("kind", ["html", "json", "csv"])


def column(library, name):
    return [bookmark[name] for bookmark in library]


def test_a_query_string_is_not_read_as_entities(imported, owner):
    url = "https://maps.example/?z=1&center=2&region=eu&copy=1"
    imported(netscape(link(url)))
    assert owner.bookmarks.get().url == url


def test_import_and_editing_agree_on_duplicates(imported, owner):
    imported(netscape(link("https://example.com"), link("https://example.com/")))
    bookmark = owner.bookmarks.get()
    assert edit_bookmark(owner=owner, pk=bookmark.pk, url=URL, title="New").title == "New"
    assert save_bookmark(owner=owner, url=URL).pk == bookmark.pk


def test_copies_that_differ_by_slash_or_scheme_are_one_link_kept_as_given(imported, owner):
    for url in ("https://example.com/a/", "https://example.com/a", "http://example.com/a"):
        imported(netscape(link(url)))
    assert owner.bookmarks.get().url == "https://example.com/a/"


@every_format
def test_markup_in_a_note_costs_no_bookmarks(imported, library, owner, stranger, kind):
    note = "How the <script> element loads"
    imported(netscape(link(f"{URL}1", note=note), link(f"{URL}2"), link(f"{URL}3")))
    imported(b"".join(export_library(owner=owner, kind=kind)), user=stranger)
    assert column(library(stranger), "description") == [note, "", ""]


def test_an_overlong_tag_is_cut_and_reported(imported, library):
    source = imported(
        netscape(link(f"{URL}1"), link(f"{URL}2", f'TAGS="{"x" * 100}"'), link(f"{URL}3"))
    )
    assert column(library(), "tags") == ["", "x" * 64, ""]
    remark = source.remarks.get()
    assert (remark.position, remark.url, remark.outcome) == (2, f"{URL}2", "changed")
    assert "tag of 100 characters was cut" in remark.reason


def test_a_large_file_with_icons_imports_with_progress(start, owner, monkeypatch):
    monkeypatch.setattr(tasks, "TURN_SECONDS", -1)
    source = start(numbered_links(30_000, f'ICON="data:image/png;base64,{"A" * 1500}"'))
    shown = []
    while tasks.advance.handler(str(source.pk)) is not None:
        source.refresh_from_db()
        shown.append(source.percent)
    assert shown == sorted(shown)
    assert (shown[0], shown[-1], len(set(shown)) > 5) == (0, 100, True)
    assert owner.bookmarks.filter(title="T", description="", notes="").count() == 30_000


def test_a_line_break_in_a_description_attribute(imported, owner):
    imported(f'<a href="{URL}" description="one\ntwo" tags="x">T</a>')
    bookmark = owner.bookmarks.get()
    assert (bookmark.title, bookmark.description, bookmark.tags) == ("T", "one\ntwo", "x")


def test_pocket_html_adds_its_links(imported, owner):
    imported(f'<ul><li><a href="{URL}" time_added="1700000000">T</a></li></ul>')
    assert owner.bookmarks.get().date_added.timestamp() == 1_700_000_000


@pytest.mark.parametrize("file", [netscape(), "[]", "url,title\n", "<posts/>", "<p>Hello</p>"])
def test_finding_no_links_is_a_failure(imported, file):
    source = imported(file)
    assert source.state == "failed"
    assert "no links were found" in source.error.lower()


def test_pockets_read_state_is_kept(imported, owner):
    imported(f"title,url,time_added,tags,status\nT,{URL},1700000000,a|b c,archive\n")
    bookmark = owner.bookmarks.get()
    assert (bookmark.unread, bookmark.is_archived, bookmark.tags) == (False, True, "a b-c")


@every_format
def test_an_export_holds_archived_bookmarks(imported, library, owner, stranger, kind):
    save_bookmark(owner=owner, url=f"{URL}active")
    save_bookmark(owner=owner, url=f"{URL}archived", is_archived=True)
    imported(b"".join(export_library(owner=owner, kind=kind)), user=stranger)
    assert column(library(stranger), "is_archived") == [True, False]


@pytest.mark.parametrize(("opted_in", "first"), [(False, "private"), (True, "public")])
def test_a_files_public_flag_counts_only_after_opting_in(imported, library, opted_in, first):
    flags = ['PRIVATE="0"', 'PRIVATE="1"', ""]
    file = netscape(*(link(f"{URL}{n}", flag) for n, flag in enumerate(flags)))
    imported(file, keep_visibility=opted_in)
    assert column(library(), "visibility") == [first, "private", "private"]


def test_undated_entries_are_dated_now_in_file_order(imported, library):
    dates = {"c": "", "a": 'ADD_DATE=""', "b": 'ADD_DATE="soon"', "d": 'ADD_DATE="0"'}
    imported(netscape(*(link(URL + name, date) for name, date in dates.items())))
    assert column(library(), "url") == [URL + name for name in dates]
    assert min(column(library(), "date_added")) > timezone.now() - timedelta(hours=1)


def test_a_raindrop_csv_is_recognised_and_keeps_its_dates(imported, owner):
    source = imported(
        "id,title,note,excerpt,url,tags,created,cover,highlights,favorite\n"
        f"1,T,,,{URL},,2021-03-04T05:06:07.000Z,,,false\n"
    )
    assert source.format == "Raindrop CSV"
    assert owner.bookmarks.get().date_added == datetime(2021, 3, 4, 5, 6, 7, tzinfo=UTC)


def test_a_tag_with_a_space_is_found_and_survives_editing(imported, owner, visit):
    imported(netscape(link(URL, 'TAGS="machine learning,ai"', title="A primer")))
    bookmark = owner.bookmarks.get()
    assert bookmark.tag_names == ["machine-learning", "ai"]
    assert "A primer" in visit(owner).get(reverse("tag", args=["machine-learning"])).text
    edited = edit_bookmark(owner=owner, pk=bookmark.pk, tag_names=typed_tags(bookmark.tags))
    assert edited.tag_names == ["machine-learning", "ai"]


def test_folders_become_one_nested_tag(imported, library):
    links = link(f"{URL}1") + link(f"{URL}2")
    imported(netscape(f"<DT><H3>Été, plage</H3><DL><DT><H3>Vélo urbain</H3><DL>{links}</DL></DL>"))
    assert column(library(), "tags") == ["été-plage/vélo-urbain"] * 2


def test_tags_do_not_carry_over_to_the_next_entry(imported, library):
    imported(netscape(*(link(f"{URL}/{tag}", f'TAGS="{tag}"') for tag in ("x", "y", ""))))
    assert column(library(), "tags") == ["x", "y", ""]
