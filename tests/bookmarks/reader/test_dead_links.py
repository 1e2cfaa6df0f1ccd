import pytest

from bookmarks.models import Bookmark, PageText
from bookmarks.reader import queue
from bookmarks.reader.core.verdicts import is_new_address
from bookmarks.reader.models import LinkCheck
from bookmarks.reader.queue import claim_round
from bookmarks.reader.services import fetch_again


@pytest.fixture
def watch(web, names, save, owner):
    """Saves a public link on a host of our own, and returns a function that gives its state."""

    def watch(path, host="127.0.0.1"):
        pk = save(owner, url=f"http://{host}:{web.server_port}{path}", visibility="public").pk
        return lambda: LinkCheck.objects.get(pk=pk).state

    return watch


def wait_days(later, days):
    for _ in range(days):
        later(days=1)
        later()


@pytest.mark.parametrize("status", [404, 410])
def test_a_link_is_dead_after_three_misses_and_can_come_back(
    web, watch, later, api, visit, owner, status
):
    web.serve("/a", status=status)
    state = watch("/a")
    for wait in ({}, {"days": 1}):
        later(**wait)
        assert (state(), Bookmark.objects.get().is_dead) == ("missing", False)
    later(days=3)
    assert (state(), len(web.requests)) == ("dead", 3)
    assert api(owner).get("/api/bookmarks/?q=!dead").json()["count"] == 1
    (row,) = api(owner).get("/api/link-checks/?state=dead").json()["results"]
    assert row["wayback_url"].startswith("https://web.archive.org/web/")
    assert row["wayback_url"] in visit(owner).get("/dead-links/").text
    web.serve("/a")
    later(days=31)
    assert (state(), Bookmark.objects.get().is_dead) == ("alive", False)


def test_a_site_that_turns_robots_away_is_unknown(web, watch, later):
    web.serve("/a", status=403)
    state = watch("/a")
    for _ in range(4):
        later(days=31)
        assert state() == "unknown"


def test_a_page_that_refuses_head_is_alive(web, watch, later, monkeypatch):
    monkeypatch.setattr(web.RequestHandlerClass, "do_HEAD", lambda it: it.send_error(404), False)
    web.serve("/a")
    state = watch("/a")
    later()
    assert state() == "alive"


def test_a_passing_failure_is_tried_again(web, save, owner, later):
    save(owner, url=web.serve("/a", status=503))
    later()
    web.serve("/a", "<title>Back</title>")
    later(minutes=11)
    assert (LinkCheck.objects.get().state, Bookmark.objects.get().title) == ("alive", "Back")


def test_a_server_that_keeps_failing_is_unknown(web, watch, later):
    web.serve("/a", status=500)
    state = watch("/a")
    wait_days(later, 6)
    assert (state(), len(web.requests)) == ("unknown", 4)


def test_a_name_that_keeps_failing_is_dead_while_others_resolve(web, names, watch, later):
    names.add("up.example")
    web.serve("/a")
    watch("/a", "up.example")
    later()
    state = watch("/a", "gone.example")
    wait_days(later, 5)
    assert state() == "dead"


def test_our_own_network_being_down_means_nothing(web, names, watch, later):
    names.add("one.example", "two.example")
    web.serve("/a")
    states = [watch("/a", host) for host in ("one.example", "two.example")]
    later()
    names.known = {"127.0.0.1"}
    for _ in range(5):
        later(days=31)
    assert [state() for state in states] == ["alive", "alive"]


def test_a_site_that_was_never_online_calls_nothing_dead(watch, later):
    state = watch("/a", "gone.example")
    wait_days(later, 6)
    assert state() == "unknown"


@pytest.mark.parametrize("url", ["http://wiki/start", "https://nas:5001/", "file:///notes.txt"])
def test_an_intranet_link_is_saved_but_never_fetched(web, names, save, owner, later, url):
    save(owner, url=url, visibility="public")
    later()
    assert (LinkCheck.objects.get().state, names.asked) == ("skipped", [])


def test_a_moved_page_offers_its_new_address(web, watch, later, visit, owner, stranger, api):
    new = web.serve("/new", "Some text", content_type="text/plain")
    web.serve("/old", status=301, Location=new)
    state = watch("/old#part")
    later()
    bookmark = Bookmark.objects.get()
    assert (state(), bookmark.url) == ("moved", f"{web.url}/old#part")
    assert new in visit(owner).get(f"/links/{bookmark.page:016x}").text
    assert new not in visit(stranger).get(f"/links/{bookmark.page:016x}").text
    assert api(stranger).post(f"/api/link-checks/{bookmark.pk}/follow/").status_code == 404
    visit(owner).post(f"/bookmarks/{bookmark.pk}/mend", {"follow": ""})
    assert (Bookmark.objects.get().url, PageText.objects.get().text) == (f"{new}#part", "Some text")
    later()
    assert state() == "alive"


def test_a_passing_redirect_is_no_move(web, watch, later):
    web.serve("/old", status=302, Location=web.serve("/login"))
    state = watch("/old")
    later()
    assert state() == "alive"


@pytest.mark.parametrize(
    ("reached", "is_new"),
    [
        ("https://b.example/a", True),
        ("https://www.a.example/a/", False),
        ("http://b.example/", False),
    ],
)
def test_a_front_page_or_another_spelling_is_no_new_address(reached, is_new):
    assert is_new_address("http://a.example/a", reached) is is_new


def test_checking_again_and_again_does_not_hurry_a_verdict(web, watch, later, api, owner):
    state = watch("/a")
    for _ in range(4):
        api(owner).post(f"/api/link-checks/{Bookmark.objects.get().pk}/fetch/")
        later()
    assert (state(), len(web.requests)) == ("missing", 4)


def test_the_owner_can_overrule_the_checker(web, watch, later, api, owner):
    state = watch("/a")
    wait_days(later, 5)
    api(owner).post(f"/api/link-checks/{Bookmark.objects.get().pk}/trust/")
    later(days=90)
    assert (state(), Bookmark.objects.get().is_dead, len(web.requests)) == ("trusted", False, 3)


@pytest.mark.parametrize("path", ["/a", "/a#part"])
def test_a_bracket_in_a_password_does_not_stop_the_checks(web, names, watch, later, path):
    names.add("up.example")
    web.serve("/a")
    odd = watch(path, "me:pa[ss@up.example")
    later()
    gone = watch("/a", "gone.example")
    later()
    assert (odd(), gone()) == ("alive", "missing")


def test_fetch_again_is_not_lost_to_a_check_under_way(web, watch, later, owner, monkeypatch):
    web.serve("/a", "old words", content_type="text/plain")
    watch("/a")
    later()
    web.serve("/a", "new words", content_type="text/plain")

    def claim_then_ask():
        monkeypatch.setattr(queue, "claim_round", claim_round)
        (check,) = claim_round()
        fetch_again(owner=owner, pk=check.pk)
        return [check]

    monkeypatch.setattr(queue, "claim_round", claim_then_ask)
    later(days=31)
    later()
    assert PageText.objects.get().text == "new words"
