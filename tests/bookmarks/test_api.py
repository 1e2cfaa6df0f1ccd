from datetime import UTC, datetime

import pytest

URL = "https://example.org/a"


def post(client, **fields):
    response = client.post("/api/bookmarks/", {"url": URL, **fields})
    assert response.status_code == 201, response.content
    return response.json()


def titles(client, path):
    return [row["title"] for row in client.get(path).json()["results"]]


def test_a_token_is_needed(api, owner):
    response = api(None).get("/api/bookmarks/")
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Token")
    assert api(None).get("/api/bookmarks/", HTTP_AUTHORIZATION="Token wrong").status_code == 401


def test_a_new_bookmark_is_private_and_its_tags_are_tidied(api, owner):
    saved = post(
        api(owner), tag_names=["Web Design", "b,a", "A"], date_added="2020-01-02T03:04:05Z"
    )
    assert saved["tag_names"] == ["a", "b", "web-design"]
    assert (saved["visibility"], saved["shared"]) == ("private", False)
    assert saved["date_added"] == "2020-01-02T03:04:05Z"


def test_posting_a_saved_address_keeps_what_it_omits(api, owner):
    first = post(api(owner), title="T", notes="N", tag_names=["a"], unread=True)
    second = post(api(owner), url="http://www.example.org/a/", title="U")
    assert second | {"date_modified": ""} == first | {"title": "U", "date_modified": ""}


def test_posting_a_saved_address_leaves_it_in_the_archive(api, owner):
    post(api(owner), is_archived=True)
    assert post(api(owner), is_archived=False)["is_archived"]


@pytest.mark.parametrize(
    ("before", "sent", "after"),
    [
        ("private", {"shared": True}, "public"),
        ("public", {"shared": False}, "private"),
        ("friends", {"shared": False}, "friends"),
        ("public", {"shared": True, "visibility": "private"}, "private"),
        ("public", {"shared": False, "visibility": "public"}, "private"),
    ],
)
def test_shared_and_visibility(api, owner, before, sent, after):
    pk = post(api(owner), visibility=before)["id"]
    assert api(owner).patch(f"/api/bookmarks/{pk}/", sent).json()["visibility"] == after
    post(api(owner), visibility=before)
    assert post(api(owner), **sent)["visibility"] == after


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("url", "no address"),
        ("title", "x" * 1001),
        ("title", None),
        ("tag_names", ["x" * 65]),
        ("date_added", "1960-01-01T00:00:00Z"),
    ],
)
def test_a_wrong_field_is_named_and_nothing_is_saved(api, owner, field, value):
    response = api(owner).post("/api/bookmarks/", {"url": URL, field: value})
    assert (response.status_code, list(response.json())) == (400, [field])
    assert not owner.bookmarks.exists()


def test_an_edit_cannot_make_a_duplicate(api, owner, save):
    save(owner, url=URL)
    response = api(owner).put(f"/api/bookmarks/{save(owner).pk}/", {"url": f"{URL}/"})
    assert "already saved" in response.json()["url"][0]


def test_anothers_bookmark_is_not_found(api, owner, friend, save):
    path = f"/api/bookmarks/{save(owner, visibility='public').pk}/"
    client = api(friend)
    replies = [
        client.get(path),
        client.patch(path),
        client.delete(path),
        client.post(f"{path}archive/"),
    ]
    assert {reply.status_code for reply in replies} == {404}


def test_lists_page_sort_and_filter(api, owner, save):
    for year, title in enumerate("bCa", 2020):
        save(owner, title=title, date_added=datetime(year, 1, 1, tzinfo=UTC), unread=title == "C")
    save(owner, title="old", is_archived=True)
    client = api(owner)
    page = client.get("/api/bookmarks/?limit=1&offset=1").json()
    assert (page["count"], page["results"][0]["title"]) == (3, "C")
    assert page["next"].endswith("limit=1&offset=2")
    assert titles(client, "/api/bookmarks/?sort=wrong&limit=x&added_since=x") == ["a", "C", "b"]
    assert titles(client, "/api/bookmarks/?sort=title_asc") == ["a", "b", "C"]
    assert titles(client, "/api/bookmarks/?unread=no&q=a or c") == ["a"]
    assert titles(client, "/api/bookmarks/?added_since=2021-01-01T00:00:00Z") == ["a"]
    assert titles(client, "/api/bookmarks/archived/") == ["old"]
    assert "never closed" in client.get("/api/bookmarks/?q=(a").json()["detail"]


def test_the_shared_list_holds_nothing_owner_only(api, owner, save):
    save(owner, "a .b", notes="secret", unread=True, visibility="public")
    save(owner, visibility="friends")
    [row] = api(None).get("/api/bookmarks/shared/?user=olive&unread=no").json()["results"]
    assert (row["tag_names"], row["notes"], row["unread"]) == (["a"], "", False)


def test_check_finds_a_saved_page_or_a_title(api, owner, save, web):
    url = web.serve("/", "<title>Hello</title>")
    assert (
        api(owner).get("/api/bookmarks/check/", {"url": url}).json()["metadata"]["title"] == "Hello"
    )
    saved = save(owner, url=url)
    assert (
        api(owner).get("/api/bookmarks/check/", {"url": url}).json()["bookmark"]["id"] == saved.pk
    )


def test_tags_are_listed_made_and_completed_by_frequency(api, owner, stranger, save):
    save(owner, "python pytest")
    save(owner, "python")
    save(stranger, "pyramid")
    client = api(owner)
    completed = client.get("/api/tags/complete/?q=Py").json()["results"]
    assert [tag["name"] for tag in completed] == ["python", "pytest"]
    made = client.post("/api/tags/", {"name": "Python"})
    assert (made.status_code, made.json()) == (201, client.get("/api/tags/").json()["results"][0])


def test_a_click_through_the_api_shows_in_the_next_search(api, owner, stranger, save):
    save(owner, "a", title="older", visibility="public")
    save(owner, "a", title="newer", visibility="public")
    path = "/api/search/?q=%23a&scope=everyone"
    token = api(stranger).get(path).json()["results"][1]["click"]
    for client, sent in ((api(owner), token), (api(stranger), f"{token}x")):
        assert client.post("/api/search/clicks/", {"click": sent}).status_code == 400
    assert titles(api(owner), path) == ["newer", "older"]
    assert api(stranger).post("/api/search/clicks/", {"click": token}).status_code == 204
    assert titles(api(owner), path) == ["older", "newer"]


def test_the_rate_is_limited(api, owner, settings):
    settings.API_RATE = "2/day"
    replies = [api(owner).get("/api/bookmarks/") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert int(replies[2]["Retry-After"]) > 0
