import pytest
from django.utils.html import strip_tags

from bookmarks.upkeep.models import SavedSearch


@pytest.fixture
def library(save, owner):
    save(owner, "a b", title="one", unread=True)
    save(owner, "a c", title="two", visibility="public")
    save(owner, "d", title="three")


def titles(client, **query):
    return {row["title"] for row in client.get("/api/bookmarks/", query).json()["results"]}


@pytest.mark.parametrize(
    ("bundle", "expected"),
    [
        ({}, "one two three"),
        ({"any_tags": "B d"}, "one three"),
        ({"all_tags": "a c"}, "two"),
        ({"excluded_tags": "b c"}, "three"),
        ({"search": "one or three", "all_tags": "a"}, "one"),
        ({"filter_unread": "yes"}, "one"),
        ({"filter_shared": "no"}, "one three"),
    ],
)
def test_a_bundle_filters_the_list(library, owner, api, visit, bundle, expected):
    reply = api(owner).post("/api/bundles/", {"name": "B", **bundle})
    assert reply.status_code == 201
    assert titles(api(owner), bundle=reply.json()["id"]) == set(expected.split())
    rows = visit(owner).get("/bookmarks", {"bundle": reply.json()["id"]}).context["rows"]
    assert {strip_tags(row["title"]) for row in rows} == set(expected.split())


def test_a_bundle_has_linkdings_fields_and_is_private(library, owner, stranger, api):
    client = api(owner)
    first, second = (client.post("/api/bundles/", {"name": name}).json() for name in "AB")
    assert first.keys() >= {
        *("id", "name", "search", "any_tags", "all_tags", "excluded_tags", "order"),
        *("filter_unread", "filter_shared", "date_created", "date_modified"),
    }
    assert (first["order"], second["order"]) == (0, 1)
    path = f"/api/bundles/{first['id']}/"
    assert client.patch(path, {"all_tags": "a", "order": 5}).json()["name"] == "A"
    assert [row["name"] for row in client.get("/api/bundles/").json()["results"]] == ["B", "A"]
    assert titles(client, bundle=first["id"], q="two or three") == {"two"}
    assert api(stranger).get(path).status_code == 404
    assert api(stranger).put(path, {"name": "C"}).status_code == 404
    assert client.delete(path).status_code == 204
    assert len(titles(client, bundle=first["id"])) == len(titles(client, bundle="x")) == 3


def test_a_saved_search_stands_beside_the_list(library, owner, visit):
    client = visit(owner)
    sent = {"name": "Both <b>", "search": "#a #b", "scope": "mine"}
    page = client.post("/searches/", sent, follow=True)
    assert [row["title"] for row in page.context["rows"]] == ["one"]
    assert "Both &lt;b&gt;" in client.get("/bookmarks").text


def test_a_malformed_search_is_not_saved(owner, visit):
    reply = visit(owner).post("/searches/", {"name": "N", "search": "a) (b", "scope": "mine"})
    assert "never opened (at character 2)" in reply.text
    assert not SavedSearch.objects.exists()
