from datetime import timedelta

import pytest

from bookmarks import services
from bookmarks.models import Bookmark, PageText
from bookmarks.reader import visits
from bookmarks.reader.core import pages
from bookmarks.reader.models import LinkCheck
from tests.support.recount import assert_all_adds_up

PARAGRAPH = "<p>The axolotl keeps its gills for life, and can grow back a lost limb in weeks.</p>"


def article(title="Axolotls", body=PARAGRAPH, head=""):
    return (
        f'<html><head>{head}<title>{title}</title><meta name="description" content="On {title}">'
        f'</head><body><nav><a href="/">Menu</a></nav><article><h1>{title}</h1>{body}'
        f"<p>{'It lives in the lakes and canals of one valley. ' * 8}</p></article></body></html>"
    )


def found(client, words, path="/api/bookmarks/"):
    return client.get(path, {"q": words}).json()["count"]


def test_a_save_returns_before_the_fetch_that_fills_it_in(web, api, owner, later):
    reply = api(owner).post("/api/bookmarks/", {"url": web.serve("/a", article())})
    assert (reply.status_code, reply.json()["title"], web.requests) == (201, "", [])
    later()
    bookmark = Bookmark.objects.get()
    assert (bookmark.title, bookmark.description) == ("Axolotls", "On Axolotls")
    assert "keeps its gills" in bookmark.page_text.text
    assert "Menu" not in bookmark.page_text.text
    assert_all_adds_up()


@pytest.mark.parametrize(("text", "encoding"), [("Grüße", "utf-8"), ("café", "iso-8859-1")])
def test_all_that_is_fetched_is_decoded(web, save, owner, later, text, encoding):
    page = article(text, head=f'<meta charset="{encoding}">', body=f"<p>They say {text} here.</p>")
    save(owner, url=web.serve("/a", page.encode(encoding)))
    later()
    bookmark = Bookmark.objects.get()
    assert (bookmark.title, bookmark.description) == (text, f"On {text}")
    assert f"say {text} here" in bookmark.page_text.text


def test_a_huge_page_is_read_only_up_to_the_limit(web, save, owner, later, monkeypatch):
    monkeypatch.setattr(visits, "MAX_BYTES", 50_000)

    def huge():
        yield b"<head><title>Huge</title></head>"
        yield from (b"<p>%d %s</p>" % (n, b"word " * 200) for n in range(20_000))

    save(owner, url=web.serve("/a", huge))
    later()
    assert Bookmark.objects.get().title == "Huge"
    assert len(PageText.objects.get().text) < 50_000


def test_the_users_title_stays(web, save, owner, later):
    save(owner, url=web.serve("/a", article("Before you continue")), title="My talk")
    later()
    assert Bookmark.objects.get().title == "My talk"


def test_an_edit_made_during_the_fetch_wins(web, save, owner, later, monkeypatch):
    bookmark = save(owner, url=web.serve("/a", article()))
    monkeypatch.setattr(
        pages,
        "readable_text",
        lambda *page: services.edit_bookmark(owner=owner, pk=bookmark.pk, title="Mine").title,
    )
    later()
    assert Bookmark.objects.get().title == "Mine"


def test_a_bookmark_deleted_during_the_fetch_stays_deleted(web, save, owner, later, monkeypatch):
    bookmark = save(owner, url=web.serve("/a", article()))
    monkeypatch.setattr(
        pages, "readable_text", lambda *_: services.delete_bookmarks(owner=owner, ids=[bookmark.pk])
    )
    later()
    assert web.requests == ["/a"]
    assert not Bookmark.objects.exists()
    assert not LinkCheck.objects.exists()


def test_disable_scraping_leaves_the_fields_empty_but_keeps_the_text(web, api, owner, later):
    api(owner).post("/api/bookmarks/?disable_scraping", {"url": web.serve("/a", article())})
    later()
    assert Bookmark.objects.get().title == ""
    assert found(api(owner), "gills") == 1


def test_only_the_owner_reads_or_searches_the_text(web, save, owner, friend, api, visit, later):
    pk = save(owner, url=web.serve("/a", article()), visibility="public").pk
    later()
    for user, status, count in ((owner, 200, 1), (friend, 404, 0)):
        assert visit(user).get(f"/bookmarks/{pk}/read").status_code == status
        assert api(user).get(f"/api/bookmarks/{pk}/text/").status_code == status
        assert api(user).get(f"/api/link-checks/{pk}/").status_code == status
        assert found(api(user), "gills", "/api/bookmarks/shared/") == count
        listed = visit(user).get("/bookmarks?scope=everyone").text
        assert listed.count(f"/bookmarks/{pk}/read") == count


def test_the_reader_shows_a_pages_markup_as_text(save, owner, visit):
    bookmark = save(owner)
    text = "<script>a</script> ![b](http://b.example/b.png) [c](http://c.example)\n\n## Part"
    PageText.objects.create(bookmark=bookmark, text=text)
    shown = visit(owner).get(f"/bookmarks/{bookmark.pk}/read").context["article"]
    assert "<h2>Part</h2>" in shown
    assert not any(tag in shown for tag in ("<script", "<img", "<a"))


def test_later_checks_leave_the_text_and_an_emptied_field_alone(web, save, owner, api, later):
    pk = save(owner, url=web.serve("/a", article()), visibility="public").pk
    later()
    services.edit_bookmark(owner=owner, pk=pk, description="")
    web.serve("/a", article(body="<p>This domain is for sale to the highest bidder.</p>"))
    later(days=31)
    assert web.requests == ["/a", "/a"]
    assert (found(api(owner), "gills"), Bookmark.objects.get().description) == (1, "")

    assert api(owner).post(f"/api/link-checks/{pk}/fetch/").status_code == 202
    later()
    assert (found(api(owner), "gills"), found(api(owner), "bidder")) == (0, 1)


def test_an_imported_link_waits_for_its_owners_word(web, save, owner, visit, later):
    save(owner, url=web.serve("/a", article()), may_fetch=False, visibility="public")
    later(days=60)
    assert not web.requests
    visit(owner).post("/page-text/", {"fetches_imports": "on"})
    later()
    assert web.requests == ["/a"]
    visit(owner).post("/page-text/", {})
    later(days=60)
    assert web.requests == ["/a"]


@pytest.mark.parametrize("is_imported", [True, False])
def test_filling_in_dates_a_save_but_not_an_import(web, save, owner, api, later, is_imported):
    before = save(owner, url=web.serve("/a", article()), may_fetch=not is_imported)
    api(owner).patch("/api/user/fetching/", {"fetches_imports": True})
    later(days=1)
    after = Bookmark.objects.get()
    assert (after.title, after.date_modified == before.date_modified) == ("Axolotls", is_imported)


def test_a_private_link_is_opened_once_until_its_owner_agrees(web, save, owner, api, later):
    save(owner, url=web.serve("/a", article()))
    later()
    later(days=60)
    assert web.requests == ["/a"]
    reply = api(owner).patch("/api/user/fetching/", {"rechecks_private": True}).json()
    assert (reply["fetches_imports"], reply["counts"]["alive"]) == (False, 1)
    later()
    assert web.requests == ["/a", "/a"]


def test_a_host_gets_one_request_at_a_time_and_new_saves_go_first(web, save, owner, api, later):
    for n in range(2):
        save(owner, url=web.serve(f"/imported{n}"), may_fetch=False)
    api(owner).patch("/api/user/fetching/", {"fetches_imports": True})
    later()
    assert len(web.requests) == 1
    save(owner, url=web.serve("/new"))
    later(seconds=1)
    assert len(web.requests) == 1
    later()
    later()
    assert [path[:4] for path in web.requests] == ["/imp", "/new", "/imp"]


def test_one_busy_host_does_not_hold_up_another(web, names, save, owner, later):
    names.add("a.example", "b.example")
    save(owner, url=f"http://b.example:{web.server_port}/b")
    for n in range(3):
        save(owner, url=f"http://a.example:{web.server_port}/a")
        save(owner, url=f"http://a.example:{web.server_port}/a#{n}")
    later()
    assert sorted(web.requests) == ["/a", "/b"]


def test_a_host_that_says_too_many_is_left_alone_for_an_hour(web, save, owner, api, later):
    for n in range(3):
        save(owner, url=web.serve(f"/{n}", status=429), may_fetch=False)
    api(owner).patch("/api/user/fetching/", {"fetches_imports": True})
    later()
    later(minutes=5)
    assert len(web.requests) == 1
    later(hours=1)
    assert len(web.requests) == 2


def test_links_saved_while_fetching_was_off_are_fetched_later(web, save, owner, settings, later):
    settings.FETCH_PAGES = False
    save(owner, url=web.serve("/a", article()))
    later()
    assert not web.requests
    settings.FETCH_PAGES = True
    later()
    assert Bookmark.objects.get().title == "Axolotls"


def test_a_dead_workers_links_are_taken_up_again(web, save, owner, later):
    save(owner, url=web.serve("/a", article()))
    assert visits.queue.claim_round()
    later(seconds=(visits.queue.CLAIM + timedelta(seconds=1)).total_seconds())
    assert Bookmark.objects.get().title == "Axolotls"
