from xml.etree import ElementTree

import pytest

from bookmarks.capture.models import FeedKey
from bookmarks.models import Bookmark
from people.ties import block


@pytest.fixture
def libraries(save, owner, friend, stranger):
    for user in (owner, friend, stranger):
        for visibility in ("private", "friends", "public"):
            title, unread = f"{user} {visibility}", visibility == "private"
            tags = f"{visibility} both .hidden"
            save(user, tags, title=title, visibility=visibility, unread=unread, notes="secret")


@pytest.fixture
def read(client):
    def read(address, **query):
        reply = client.get(address, query)
        assert reply["Content-Type"].startswith("application/rss+xml")
        assert "secret" not in reply.text
        assert ".hidden" not in reply.text
        return [item.findtext("title") for item in ElementTree.XML(reply.content).iter("item")]

    return read


@pytest.fixture
def make_feed(api, owner):
    return lambda **fields: api(owner).post("/api/feed-keys/", fields).json()["url"]


def test_public_feeds_hold_public_bookmarks_whoever_is_logged_in(libraries, read, client, owner):
    client.force_login(owner)
    everyone = ["sam public", "fred public", "olive public"]
    assert read("/feeds/shared") == read("/feeds/tag/Both") == everyone
    assert read("/feeds/shared", limit=1) == read("/feeds/shared", q="sam") == ["sam public"]
    assert read("/feeds/people/olive") == read("/feeds/shared", user="olive") == ["olive public"]
    assert read("/feeds/tag/private") == []


def test_a_key_to_the_library_opens_linkdings_feeds(libraries, read, make_feed):
    base = make_feed().removesuffix("/all")
    assert read(f"{base}/all") == ["olive public", "olive friends", "olive private"]
    assert read(f"{base}/all", q="#friends") == ["olive friends"]
    assert read(f"{base}/unread") == ["olive private"]
    assert read(f"{base}/network") == ["fred public", "fred friends"]
    assert len(read(f"{base}/shared")) == 5


def test_a_narrow_key_opens_nothing_else(libraries, read, make_feed, client):
    address = make_feed(search="#friends")
    assert read(address) == ["olive friends"]
    assert client.get(address, {"q": "secret"}).status_code == 400
    assert client.get(address.replace("/all", "/unread")).status_code == 404
    assert client.get(make_feed(feed="network").replace("/network", "/all")).status_code == 404


def test_a_feed_follows_a_block(libraries, read, make_feed, owner, friend):
    address = make_feed(feed="network")
    block(user=friend, other=owner)
    assert read(address) == []


def test_a_key_is_shown_once_and_can_be_revoked(owner, stranger, visit, client):
    path = visit(owner).post("/feeds/", {"feed": "all"}).context["new_path"]
    key, row = path.split("/")[2], FeedKey.objects.get()
    assert key not in visit(owner).get("/feeds/").text + str(FeedKey.objects.values().get())
    assert visit(stranger).post(f"/feeds/{row.pk}/revoke/").status_code == 404
    assert client.get(path).status_code == 200
    visit(owner).post(f"/feeds/{row.pk}/revoke/")
    assert client.get(path).status_code == 404


def test_a_suspended_members_feeds_end(owner, make_feed, client):
    address = make_feed()
    type(owner).objects.update(is_active=False)
    assert client.get(address).status_code == client.get("/feeds/people/olive").status_code == 404


def test_control_characters_and_markup_do_not_break_a_feed(save, owner, client):
    save(owner, url="javascript:alert(1)", visibility="public")
    Bookmark.objects.update(title="a\x08 <b>", description="<i>\x08", notes="\x08")
    type(owner).objects.update(display_name="O\x08")
    reply = client.get("/feeds/people/olive", {"q": "\x08"})
    item = ElementTree.XML(reply.content).find("channel/item")
    assert (item.findtext("title"), item.findtext("description")) == ("a <b>", "&lt;i&gt;")
    assert item.findtext("link").startswith("http")


def test_an_unchanged_feed_is_not_sent_again(libraries, client):
    tag = client.get("/feeds/shared")["ETag"]
    assert client.get("/feeds/shared", headers={"If-None-Match": tag}).status_code == 304
