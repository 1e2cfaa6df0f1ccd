from datetime import timedelta

from django.utils import timezone

from bookmarks.core.tags import shareable
from bookmarks.models import Bookmark, PageText
from bookmarks.reader import queue
from bookmarks.reader.models import LinkCheck
from bookmarks.services import delete_bookmarks, edit_bookmark
from bookmarks.upkeep import bin, tasks
from bookmarks.upkeep.models import Binned
from tests.support.recount import assert_all_adds_up


def snapshot():
    bookmarks = [row | {"revision": 0} for row in Bookmark.objects.values()]
    return bookmarks, list(PageText.objects.values()), list(LinkCheck.objects.values())


def restore_all(client):
    return client.post("/api/bin/restore/", {"all": True}).json()


def test_a_bookmark_comes_back_exactly_as_it_was(save, owner, api):
    fields = {"title": "T", "description": "D", "notes": "N", "visibility": "public"}
    pk = save(owner, "a .b", **fields, unread=True, is_archived=True, may_fetch=False).pk
    PageText.objects.create(bookmark_id=pk, text="axolotl")
    queue.join([(pk, owner.pk, "https://example.org/")])
    edit_bookmark(owner=owner, pk=pk, is_dead=True)
    before = snapshot()
    assert api(owner).delete(f"/api/bookmarks/{pk}/").status_code == 204
    assert snapshot() == ([], [], [])
    assert_all_adds_up()
    assert api(owner).post("/api/bin/restore/", {"ids": [pk]}).json()["changed"] == 1
    assert snapshot() == before
    assert api(owner).get("/api/bookmarks/archived/?q=axolotl").json()["count"] == 1
    assert not Binned.objects.exists()
    assert_all_adds_up()


def test_the_bin_knows_every_table_that_hangs_on_a_bookmark():
    related = Bookmark._meta.get_fields(include_hidden=True)
    assert {it.related_model for it in related if it.auto_created and it.is_relation} == set(
        bin.ATTACHED
    )


def test_a_page_that_was_saved_again_is_merged_without_showing_what_was_private(save, owner, api):
    url = "https://example.org/same"
    for name in ("first", "second"):
        old = save(owner, name, url=url, title=f"{name} title", notes=f"{name} note")
        delete_bookmarks(owner=owner, ids=[old.pk])
    save(owner, "third", url=url, visibility="public")
    assert restore_all(api(owner))["changed"] == 2
    merged = Bookmark.objects.get()
    assert (merged.title, shareable(merged.tag_names)) == ("", ["third"])
    assert set(merged.tag_names) == {"third", ".first", ".second"}
    assert set(merged.notes.split("\n\n")) == {
        f"{name} {part}" for name in ("first", "second") for part in ("title", "note")
    }
    assert_all_adds_up()


def test_two_copies_in_the_bin_become_one(save, owner, api):
    for tag in "ab":
        delete_bookmarks(owner=owner, ids=[save(owner, tag, url="https://example.org/").pk])
    restore_all(api(owner))
    assert sorted(Bookmark.objects.get().tag_names) == ["a", "b"]
    assert_all_adds_up()


def test_notes_that_would_not_fit_stay_in_the_bin(save, owner, api):
    delete_bookmarks(owner=owner, ids=[save(owner, url="example.org", notes="a" * 60_000).pk])
    save(owner, url="example.org", notes="b" * 60_000)
    assert restore_all(api(owner))["skipped"] == 1
    assert (len(Binned.objects.get().notes), len(Bookmark.objects.get().notes)) == (60_000, 60_000)


def test_a_bin_is_its_owners_alone(save, owner, stranger, api, visit):
    pk = save(owner, title="Regretted", visibility="public").pk
    delete_bookmarks(owner=owner, ids=[pk])
    assert "Regretted" in visit(owner).get("/bin/").text
    assert "Regretted" not in visit(stranger).get("/bin/").text
    assert "Regretted" not in visit(stranger).post("/bin/purge/", {"ids": pk}).text
    assert api(stranger).get("/api/bin/").json()["count"] == 0
    for action in ("restore", "purge"):
        assert api(stranger).post(f"/api/bin/{action}/", {"ids": [pk]}).json()["changed"] == 0
    assert api(owner).get("/api/bin/").json()["results"][0]["id"] == pk


def test_deleting_for_good_asks_first(save, owner, visit, api):
    ids = [save(owner).pk for _ in range(3)]
    delete_bookmarks(owner=owner, ids=ids)
    visit(owner).post("/bin/purge/", {"ids": ids[0]})
    assert api(owner).post("/api/bin/purge/", {}).status_code == 400
    assert Binned.objects.count() == 3
    visit(owner).post("/bin/purge/", {"ids": ids[0], "confirmed": ""})
    assert Binned.objects.count() == 2
    visit(owner).post("/bin/purge/", {"confirmed": ""})
    assert not Binned.objects.exists()


def test_undo_takes_back_one_deletion_only(save, owner, visit):
    earlier, pk = save(owner).pk, save(owner).pk
    delete_bookmarks(owner=owner, ids=[earlier])
    client = visit(owner)
    page = client.post("/bookmarks/act", {"delete": pk}, follow=True).text
    deletion = str(Binned.objects.get(pk=pk).deletion)
    assert deletion in page
    client.post("/bin/restore/", {"deletion": deletion})
    assert Bookmark.objects.get().pk == pk


def test_the_bin_empties_after_thirty_days(save, owner, run_jobs):
    ids = [save(owner).pk for _ in range(2)]
    delete_bookmarks(owner=owner, ids=ids)
    for pk, days in zip(ids, (29, 31), strict=True):
        Binned.objects.filter(pk=pk).update(deleted_at=timezone.now() - timedelta(days))
    tasks.clear_out.enqueue()
    run_jobs()
    assert Binned.objects.get().pk == ids[0]
