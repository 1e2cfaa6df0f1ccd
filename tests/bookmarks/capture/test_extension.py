"""The calls that linkding's browser extension and its injector make, and what they rely on."""

import pytest

URL = "https://example.org/a?b=1&c=2"
POPUP = {
    "url": URL,
    "title": "Title",
    "description": "Words",
    "notes": "Note",
    "tag_names": ["b", "a"],
    "unread": True,
    "shared": False,
}


@pytest.fixture
def extension(api, owner):
    return api(owner)


def test_the_connection_test(extension, api):
    assert extension.get("/api/bookmarks/?limit=1").json()["results"] == []
    refused = api(None).get("/api/bookmarks/?limit=1", HTTP_AUTHORIZATION="Token wrong")
    assert (refused.status_code, refused["WWW-Authenticate"]) == (401, "Token")
    assert refused.json()["detail"]


def test_the_popup_on_a_new_page(extension, web):
    url = web.serve("/a", '<title>Own title</title><meta name="description" content="Own words">')
    reply = extension.get("/api/bookmarks/check/", {"url": url}).json()
    assert (reply["bookmark"], reply["auto_tags"]) == (None, [])
    expected = {"url": url, "title": "Own title", "description": "Own words"}
    assert reply["metadata"].items() >= expected.items()


@pytest.mark.parametrize("url", ["chrome://newtab/", "about:blank", ""])
def test_the_badge_asks_about_any_tab(extension, url):
    reply = extension.get("/api/bookmarks/check/", {"url": url})
    assert (reply.status_code, reply.json()["metadata"]["url"]) == (200, url)


def test_saving_editing_and_deleting(extension):
    saved = extension.post("/api/bookmarks/?disable_scraping", POPUP)
    assert saved.status_code == 201
    checked = extension.get("/api/bookmarks/check/", {"url": URL}).json()["bookmark"]
    assert checked.items() >= (POPUP | {"tag_names": ["a", "b"]}).items()
    assert checked["date_added"].endswith("Z")
    path = f"/api/bookmarks/{checked['id']}/"
    assert extension.get(path).json() == checked

    from_menu = {name: value for name, value in POPUP.items() if name != "notes"}
    flags = "?disable_scraping&disable_html_snapshot"
    edited = extension.post(f"/api/bookmarks/{flags}", from_menu | {"shared": True})
    assert edited.status_code == 201
    assert edited.json().items() >= {"id": checked["id"], "notes": "Note", "shared": True}.items()

    assert extension.delete(path).status_code == 204
    assert extension.get("/api/bookmarks/check/", {"url": URL}).json()["bookmark"] is None


def test_tag_completion_gets_five_thousand_tags_on_one_page(extension, owner):
    owner.tags.bulk_create(owner.tags.model(owner=owner, name=f"t{n}") for n in range(5_000))
    rows = extension.get("/api/tags/?limit=5000").json()["results"]
    assert len({row["name"] for row in rows}) == 5_000


def test_the_share_checkbox(extension):
    assert extension.get("/api/user/profile/").json()["enable_sharing"] is True


@pytest.mark.parametrize(("typed", "count"), [("title", 1), ("#a", 1), ('5" nails (', 0), ("", 1)])
def test_the_address_bar_and_the_injector_search_whatever_was_typed(extension, typed, count):
    extension.post("/api/bookmarks/", POPUP)
    reply = extension.get("/api/bookmarks/", {"q": typed, "limit": 5})
    assert (reply.status_code, len(reply.json()["results"])) == (200, count)
    for row in reply.json()["results"]:
        assert row.keys() >= {"url", "title", "description", "tag_names", "date_modified"}


def test_the_pages_that_extensions_link_to(visit, owner, save):
    save(owner, title="Findable")
    assert "Findable" in visit(owner).get("/bookmarks?q=findable").text
    offered = {"url": URL, "title": "T", "description": "D", "notes": "N", "tags": "a b"}
    form = visit(owner).get("/bookmarks/new", offered).context["form"]
    assert [field.value() for field in form][:5] == [URL, "T", "a b", "D", "N"]
