import pytest

from bookmarks.clicks import Opened, count_click
from bookmarks.models import Bookmark, Cell, Tag
from bookmarks.search.weights import weights_for
from bookmarks.upkeep.core.renaming import renamed_in_search
from bookmarks.upkeep.models import Rule, SavedSearch
from bookmarks.upkeep.rules import save_rule
from bookmarks.upkeep.searches import save_search
from tests.support.recount import assert_all_adds_up


def tags_of(owner):
    assert_all_adds_up()
    return list(Bookmark.objects.filter(owner=owner).order_by("pk").values_list("tags", flat=True))


def rename(client, names, into):
    return client.post("/api/tags/rename/", {"names": names.split(), "into": into})


def test_renaming_takes_nested_tags_and_the_archive_along(save, owner, stranger, api):
    save(owner, "js web", visibility="public")
    save(owner, "js/react json", is_archived=True)
    save(stranger, "js", visibility="public")
    assert rename(api(owner), "JS", "Java Script").json()["changed"] == 2
    assert tags_of(owner) == ["java-script web", "java-script/react json"]
    assert tags_of(stranger) == ["js"]


@pytest.mark.parametrize(
    ("names", "into", "after"),
    [
        ("a b", "c", "c c/b"),
        ("a b", "b", "b b/b c"),
        ("a", "a/b", "a/b b c"),
        ("a/b", "a", "a b c"),
        ("c", ".c", "a a/b b .c"),
    ],
)
def test_merging_leaves_each_tag_once(save, owner, visit, names, into, after):
    save(owner, "a a/b b c", visibility="public")
    visit(owner).post("/tags/rename/", {"names": names.split(), "into": into})
    assert tags_of(owner) == [after]


def test_a_large_rename_is_finished_by_the_worker(save, owner, api, run_jobs, small_batches):
    for _ in range(5):
        save(owner, "old")
    reply = rename(api(owner), "old", "new")
    assert reply.status_code == 202
    run_jobs()
    assert tags_of(owner) == ["new"] * 5
    assert api(owner).get(f"/api/bulk-edits/{reply.json()['id']}/").json()["is_finished"]


def test_a_rename_that_would_make_a_tag_too_long_changes_nothing(save, owner, visit):
    save(owner, f"a a/{'b' * 60}")
    reply = visit(owner).post("/tags/rename/", {"names": "a", "into": "longer"})
    assert "longer than 64" in reply.text
    assert 'value="longer"' in reply.text
    assert tags_of(owner) == [f"a a/{'b' * 60}"]


def test_rules_and_saved_searches_follow_a_rename(save, owner, api):
    save(owner, "js")
    save_rule(owner=owner, pattern="npm.example", tag_names=["js/npm"])
    save_search(owner=owner, name="Mine", search="#js -#json", any_tags="js css")
    rename(api(owner), "js", "ecma")
    assert Rule.objects.get().tags == "ecma/npm"
    assert SavedSearch.objects.get().query == "(#ecma -#json) (#ecma or #css)"


def test_only_tags_are_renamed_in_a_search():
    search = '(#A or -#"a") "x #a" a b#a #ab'
    assert renamed_in_search(search, {"a": "it's"}) == '(#"it\'s" or -#"it\'s") "x #a" a b#a #ab'


def test_deleting_a_tag_asks_first_and_keeps_the_bookmarks(save, owner, visit):
    save(owner, "a a/b c")
    save(owner, "c/d")
    save_rule(owner=owner, pattern="a.example", tag_names=["a"])
    assert "1 nested tag" in visit(owner).get("/tags/delete/?names=a").text
    assert tags_of(owner) == ["a a/b c", "c/d"]
    visit(owner).post("/tags/delete/", {"names": "a"})
    visit(owner).post("/tags/delete/", {"names": "c", "nested": "on"})
    assert tags_of(owner) == ["a/b", ""]
    assert not Rule.objects.exists()


def test_the_api_deletes_a_tag_by_id_even_an_unused_one(save, owner, stranger, api):
    save(owner, "used kept")
    api(owner).post("/api/tags/", {"name": "unused"})
    for tag in Tag.objects.exclude(name="kept"):
        assert api(stranger).delete(f"/api/tags/{tag.pk}/").status_code == 404
        assert api(owner).delete(f"/api/tags/{tag.pk}/").status_code == 204
    assert [tag.name for tag in Tag.objects.all()] == tags_of(owner) == ["kept"]


def test_tags_are_browsed_a_level_at_a_time(save, owner, stranger, api):
    save(owner, "dev/py/web dev/js food")
    save(owner, "dev/py devops")
    save(stranger, "dev/secret")

    def level(**query):
        rows = api(owner).get("/api/tags/tree/", query).json()["results"]
        return [tuple(row.values()) for row in rows]

    assert level() == [("dev", 0, 3), ("devops", 1, 0), ("food", 1, 0)]
    assert level(under="dev") == [("dev/py", 1, 1), ("dev/js", 1, 0)]
    assert level(containing="PY", by_name=True) == [("dev/py", 1, 0), ("dev/py/web", 1, 0)]


def test_the_page_never_shows_every_tag(owner, visit):
    Tag.objects.bulk_create(Tag(owner=owner, name=f"t{n}", count=n) for n in range(130))
    client = visit(owner)
    assert [client.get(f"/tags/?page={n}").text.count('name="names"') for n in (1, 2)] == [100, 30]


@pytest.mark.parametrize("visibility", ["private", "public"])
@pytest.mark.parametrize("others", [0, 1])
def test_a_members_clicks_follow_their_tags(save, owner, stranger, api, visibility, others):
    def weight(viewer, tag):
        return weights_for(viewer, [mine.page], [tag]).of(mine.page, [tag])

    mine = save(owner, "js ecma", visibility=visibility)
    if others:
        save(stranger, "js", url=mine.url, visibility="public")
    unsaved = save(stranger, "js", visibility="public")
    for bookmark in (mine, unsaved):
        count_click(user=owner, opened=Opened(bookmark, True, ["js", "ecma"]))
    rename(api(owner), "js ecma", "javascript")
    assert (weight(owner, "javascript"), weight(stranger, "js")) == (3, others)
    assert Cell.objects.get(page=unsaved.page).weight == 2
    assert_all_adds_up()
