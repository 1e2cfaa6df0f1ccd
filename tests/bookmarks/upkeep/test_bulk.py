import pytest

from bookmarks.models import Bookmark
from bookmarks.upkeep import tasks
from bookmarks.upkeep.models import BulkEdit
from tests.support.recount import assert_all_adds_up


def edit(client, action, **selection):
    return client.post("/api/bulk-edits/", {"action": action, **selection})


@pytest.mark.parametrize(
    ("action", "field", "before", "after"),
    [
        ("add_tags", "tags", "a", "a b"),
        ("remove_tags", "tags", "a b", "a"),
        ("read", "unread", True, False),
        ("unread", "unread", False, True),
        ("archive", "is_archived", False, True),
        ("unarchive", "is_archived", True, False),
        ("private", "visibility", "public", "private"),
        ("friends", "visibility", "public", "friends"),
        ("public", "visibility", "private", "public"),
    ],
)
def test_an_action_changes_the_owners_selection_alone(
    save, owner, stranger, visit, action, field, before, after
):
    chosen, _, foreign = (save(user, **{field: before}) for user in (owner, owner, stranger))
    sent = {"action": action, "ids": [chosen.pk, foreign.pk], "tag_names": "B"}
    assert "Changed 1 bookmark." in visit(owner).post("/bulk-edits/", sent, follow=True).text
    values = Bookmark.objects.order_by("pk").values_list(field, flat=True)
    assert list(values) == [after, before, before]
    assert_all_adds_up()


def test_all_results_are_those_at_the_time_of_asking(save, owner, visit, run_jobs, small_batches):
    for tag in "aaaaab":
        save(owner, tag)
    save(owner, "a", is_archived=True)
    client = visit(owner)
    assert "All 5" in client.get("/bookmarks?q=%23a&select=on").text
    reply = client.post("/bulk-edits/", {"action": "delete", "everything": "on", "q": "#a"})
    assert "0 of 5" in client.get(reply.url).text
    save(owner, "a later")
    run_jobs()
    assert "Moved 5 bookmarks" in client.get(reply.url).text
    assert sorted(it.tags for it in Bookmark.objects.all()) == ["a", "a later", "b"]
    client.post("/bin/restore/", {"deletion": BulkEdit.objects.get().pk})
    run_jobs()
    assert Bookmark.objects.count() == 8
    assert_all_adds_up()


def test_a_large_edit_resumes_after_a_crash(save, owner, api, run_jobs, small_batches, monkeypatch):
    for _ in range(5):
        save(owner)
    pk = edit(api(owner), "add_tags", q="", tag_names=["a"]).json()["id"]
    real = tasks.run_batch

    def crash_in_the_second(library, edit):
        real(library, edit)
        if edit.done > 2:
            raise SystemExit

    with monkeypatch.context() as patched:
        patched.setattr(tasks, "run_batch", crash_in_the_second)
        patched.setattr(tasks, "TURN_SECONDS", 600)
        with pytest.raises(SystemExit):
            tasks.run_edits.handler(str(owner.pk))
    assert Bookmark.objects.filter(tags="a").count() == 2
    run_jobs()
    assert api(owner).get(f"/api/bulk-edits/{pk}/").json()["changed"] == 5
    assert_all_adds_up()


def test_large_edits_run_in_order_and_are_private(
    save, owner, stranger, api, visit, run_jobs, small_batches
):
    for _ in range(3):
        save(owner)
    edit(api(owner), "public", q="")
    pk = edit(api(owner), "private", q="").json()["id"]
    run_jobs()
    assert {it.visibility for it in Bookmark.objects.all()} == {"private"}
    assert api(stranger).get(f"/api/bulk-edits/{pk}/").status_code == 404
    assert visit(stranger).get(f"/bulk-edits/{pk}/").status_code == 404


def test_a_bookmark_with_no_room_for_a_tag_is_reported(save, owner, api):
    save(owner, " ".join(f"t{n}" for n in range(100)))
    reply = edit(api(owner), "add_tags", q="", tag_names=["more"]).json()
    assert (reply["changed"], reply["skipped"]) == (0, 1)


@pytest.mark.parametrize(
    ("action", "sent"),
    [("delete", {}), ("delete", {"q": "(a"}), ("add_tags", {"q": ""}), ("purge", {"q": ""})],
)
def test_an_unclear_request_changes_nothing(save, owner, api, action, sent):
    before = save(owner)
    assert edit(api(owner), action, **sent).status_code == 400
    assert Bookmark.objects.get().revision == before.revision


def test_a_waiting_edit_does_not_undo_a_later_choice(save, owner, api, run_jobs, small_batches):
    ids, client = [save(owner).pk for _ in range(4)], api(owner)
    edit(client, "public", ids=ids)
    client.patch(f"/api/bookmarks/{ids[0]}/", {"visibility": "private"})
    client.patch(f"/api/bookmarks/{ids[1]}/", {"title": "Retitled"})
    edit(client, "friends", ids=[ids[2]])
    run_jobs()
    visibilities = Bookmark.objects.order_by("pk").values_list("visibility", flat=True)
    assert list(visibilities) == ["private", "public", "friends", "public"]
