import os
from datetime import UTC, datetime

import pytest

from bookmarks import writing
from bookmarks.models import Cell, Tag
from bookmarks.services import delete_bookmarks, edit_bookmark, save_bookmark
from bookmarks.transfer import batches, services, staging, tasks
from bookmarks.transfer.models import Import, uploads_folder
from common.errors import Conflict, TooLarge
from tests.bookmarks.transfer.samples import link, netscape, numbered_links

URL = "https://example.com/a"


def report(source):
    return list(source.remarks.order_by("position").values_list("position", "outcome"))


def test_other_schemes_are_kept_and_what_is_no_link_is_reported(imported, owner):
    kept = ["ftp://example.com/a", "file:///home/a.pdf", "javascript:alert(1)", "example.com/bare"]
    source = imported(netscape(*map(link, [*kept, "place:sort=8", "?abc123", "", "http://"])))
    assert {bookmark.url for bookmark in owner.bookmarks.all()} == {
        *kept[:3],
        "https://example.com/bare",
    }
    assert report(source) == [(4, "changed"), *((n, "skipped") for n in range(5, 9))]
    assert "saved query" in source.remarks.get(position=5).reason
    assert "text-only" in source.remarks.get(position=6).reason
    assert (source.entries, source.added, source.skipped, source.percent) == (8, 4, 4, 100)


def test_imported_links_wait_for_consent_to_be_fetched(imported, owner):
    imported(netscape(link(URL)))
    assert not owner.bookmarks.get().may_fetch


def test_an_import_is_private_whatever_the_members_default(imported, make_user):
    member = make_user("pat", default_visibility="public")
    imported(netscape(link(URL, 'PRIVATE="0"')), user=member)
    assert member.bookmarks.get().visibility == "private"


@pytest.mark.parametrize("between", [0, 7])
def test_repeats_in_a_file_merge_without_loss(imported, owner, small_batches, between):
    source = imported(
        netscape(
            link(URL, 'TAGS="a" ADD_DATE="2000" PRIVATE="0"', title="", note="First"),
            *(link(f"https://example.com/{n}") for n in range(between)),
            link(f"{URL}/", 'TAGS="b" ADD_DATE="1000" PRIVATE="1"', title="Two", note="Second"),
            link(URL, 'TAGS="a,c" TOREAD="1" PRIVATE="0"', note="Third"),
        ),
        keep_visibility=True,
    )
    merged = owner.bookmarks.get(url=URL)
    assert (merged.title, merged.tag_names, merged.unread) == ("Two", ["a", "b", "c"], True)
    assert (merged.description, merged.notes) == ("First", "Second\n\nThird")
    assert (merged.date_added.timestamp(), merged.visibility) == (1000, "private")
    assert report(source) == [(between + 2, "merged"), (between + 3, "merged")]


def test_a_saved_bookmark_gains_and_loses_nothing(imported, owner):
    saved = save_bookmark(owner=owner, url=URL, title="Mine", description="Own", tag_names=["a"])
    source = imported(netscape(link(URL, 'TAGS="b" TOREAD="1" ADD_DATE="9"', note="Theirs")))
    merged = owner.bookmarks.get()
    assert (merged.title, merged.description, merged.notes) == ("Mine", "Own", "Theirs")
    assert (merged.tag_names, merged.unread) == (["a", "b"], False)
    assert (merged.date_added, merged.may_fetch) == (saved.date_added, True)
    assert (source.added, source.updated, report(source)) == (0, 1, [(1, "merged")])


def test_a_private_import_shows_nothing_through_a_shared_bookmark(imported, owner, stranger):
    save_bookmark(owner=owner, url=URL, visibility="public", tag_names=["a"])
    file = netscape(link(URL, 'TAGS="a,secret"', title="Secret", note="Secret note"))
    imported(file)
    merged = owner.bookmarks.get()
    assert (merged.title, merged.description, merged.tags_for(stranger)) == ("", "", ["a"])
    assert (merged.tag_names, merged.notes) == (["a", ".secret"], "Secret note")
    assert imported(file).unchanged == 1


def test_what_is_too_long_moves_to_the_notes(imported, owner):
    tags = ",".join(f"t{n}" for n in range(102))
    source = imported(netscape(link(URL, f'TAGS="{tags}"', title="T" * 1001, note="D\0" * 20_001)))
    bookmark = owner.bookmarks.get()
    assert (len(bookmark.tag_names), len(bookmark.title)) == (100, 1000)
    assert bookmark.notes.split("\n\n") == ["t100 t101", "T" * 1001, "D" * 20_001]
    assert report(source) == [(1, "changed")]


def test_a_folder_path_too_long_for_one_tag_carries_on_in_another(imported, owner):
    imported(f"url,folder\n{URL},{'a' * 40}/{'b' * 20}/{'c' * 10}/d")
    assert owner.bookmarks.get().tag_names == [f"{'a' * 40}/{'b' * 20}", f"{'c' * 10}/d"]


def test_a_date_beyond_the_limit_is_reported(imported, owner):
    source = imported(netscape(link(URL, 'ADD_DATE="99999999999"')))
    assert owner.bookmarks.get().date_added <= datetime.now(UTC)
    assert "5138" in source.remarks.get().reason


def test_a_repeat_changes_nothing(imported, library, owner):
    file = netscape(
        link(URL, 'TAGS="a"', note="One"),
        link(URL, 'TAGS="b"', note="Two"),
        link(f"{URL}b", f'TAGS="{",".join(map(str, range(200)))}"', "T" * 2000, "D" * 30_000),
    )
    imported(file)
    before = library()
    again = imported(file)
    assert (again.added, again.updated, again.unchanged, again.can_undo) == (0, 0, 2, False)
    assert library() == before


def test_damage_late_in_a_file_saves_nothing(imported, owner, small_batches):
    rows = "".join(f"https://example.com/{n},T\n" for n in range(10))
    source = imported(f'url,title\n{rows}{URL},"cut')
    assert (source.state, "line 12" in source.error) == ("failed", True)
    assert not owner.bookmarks.exists()
    assert not source.batches.exists()
    assert not source.path.exists()


@pytest.mark.parametrize(
    ("module", "step"), [(staging, "store_remarks"), (batches, "store_remarks"), (writing, "add")]
)
def test_an_interrupted_import_resumes(
    start, finish, owner, small_batches, monkeypatch, module, step
):
    source = start(numbered_links(10))
    real, calls = getattr(module, step), []

    def dies_the_second_time(*arguments):
        calls.append(real(*arguments))
        if len(calls) == 2:
            raise SystemExit
        return calls[-1]

    monkeypatch.setattr(module, step, dies_the_second_time)
    monkeypatch.setattr(tasks, "TURN_SECONDS", 600)
    with pytest.raises(SystemExit):
        tasks.advance.handler(str(source.pk))
    assert owner.bookmarks.count() < 10
    finish(source)
    assert (source.state, source.added, source.unchanged) == ("done", 10, 0)
    assert owner.bookmarks.count() == Tag.objects.get().count == 10


def test_undo_gives_back_the_library_as_it_was(imported, undo, library, owner, small_batches):
    save_bookmark(owner=owner, url="https://example.com/4", tag_names=["mine"])
    before = library()
    file = numbered_links(10, 'TAGS="x" PRIVATE="0" LAST_MODIFIED="7000000000"')
    first = imported(file, keep_visibility=True)
    second = imported(numbered_links(12, 'TAGS="y"'))
    assert (undo(second).state, undo(first).kept) == ("undone", 0)
    assert library() == before
    assert [tag.name for tag in owner.tags.all()] == ["mine"]
    assert not Cell.objects.exists()


def test_undo_spares_later_edits(imported, undo, owner):
    source = imported(numbered_links(3))
    edited, deleted, _ = owner.bookmarks.all()
    edit_bookmark(owner=owner, pk=edited.pk, notes="Worth keeping")
    delete_bookmarks(owner=owner, ids=[deleted.pk])
    assert undo(source).kept == 1
    assert owner.bookmarks.get().notes == "Worth keeping"


@pytest.mark.parametrize("steps", [0, 1, 2])
def test_a_running_import_can_be_cancelled(start, undo, owner, small_batches, monkeypatch, steps):
    monkeypatch.setattr(tasks, "TURN_SECONDS", -1)
    source = start(numbered_links(10))
    for _ in range(steps):
        tasks.advance.handler(str(source.pk))
    assert undo(source).state == "undone"
    assert not owner.bookmarks.exists()
    assert not source.batches.exists()
    assert not source.path.exists()


def test_limits(start, imported, owner, monkeypatch):
    monkeypatch.setattr(staging, "MAX_ENTRIES", 2)
    assert "more than 2 entries" in imported(numbered_links(3)).error
    monkeypatch.setattr(services, "MAX_BYTES", 10)
    with pytest.raises(TooLarge, match="250 MB"):
        start("x" * 11)
    assert not list(uploads_folder().iterdir())
    Import.objects.bulk_create(Import(owner=owner) for _ in range(services.MAX_WAITING))
    with pytest.raises(Conflict, match="still waiting"):
        services.upload_import(owner=owner, file=None, name="", keep_visibility=False)


def test_a_lost_upload_fails_with_a_message(start, finish):
    source = start(numbered_links(1))
    source.path.unlink()
    assert "Send it again" in finish(source).error


def test_tidying_ends_abandoned_imports_and_deletes_only_unwanted_files(start):
    waiting, abandoned = start("a"), start("b")
    for source in waiting, abandoned:
        os.utime(source.path, (0, 0))
    tasks.advance.rows().filter(key=abandoned.pk).update(due_at=None, failures=8)
    tasks.tidy.handler("")
    assert list(Import.objects.order_by("pk").values_list("state", flat=True)) == [
        "reading",
        "failed",
    ]
    assert list(uploads_folder().iterdir()) == [waiting.path]
