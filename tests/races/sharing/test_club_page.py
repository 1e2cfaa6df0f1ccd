import pytest

from common import worker
from people.facebook import graph
from races.models import Race
from races.sharing.models import PagePost
from races.sharing.tasks import post_to_page
from tests.support.graph import EMPTY_500, HANG_UP, HTML_502, PAGE_TOKEN, TIMEOUT, facebook_stand_in


@pytest.fixture
def facebook(settings):
    with facebook_stand_in(settings) as facebook:
        yield facebook


@pytest.fixture
def admin(make_user):
    return make_user("ada", is_staff=True, is_superuser=True)


@pytest.fixture
def path(race):
    return f"/api/races/{race.pk}/page-posts/"


@pytest.fixture
def ask(api, admin, path, facebook):
    return lambda kind="announcement": api(admin).post(path, {"kind": kind}).status_code


def state():
    return PagePost.objects.get().state


def test_the_announcement_and_the_results_are_posted_once(
    race, ask, run_jobs, facebook, clock, friend, stranger
):
    assert [ask(), ask(), ask("results")] == [202, 202, 409]
    assert facebook.posts == []
    run_jobs()
    race.entries.update(distance_m=1000, time_s=250, finished=True)
    race.entries.filter(user=friend).update(time_s=240, source="hand")
    stranger.is_active = False
    stranger.save()
    clock(4000)
    for _ in range(2):
        ask("results")
        run_jobs()

    announcement, results = facebook.posts
    assert "Club K\n\nDistance: 1 km\nDate: 2 May 2026" in announcement["message"]
    assert results["message"] == (
        "Provisional results: Club K\n1 km · Running · 2 May 2026\n\n"
        "1. fred · 4:00 · Entered by hand\n2. Hidden member · 4:10\n\n2 of 2 finished."
    )
    assert results["link"] == f"http://127.0.0.1:8000/races/{race.pk}/?stage=finished"
    assert facebook.calls == ["feed", "feed"]


@pytest.mark.parametrize("fault", [TIMEOUT, EMPTY_500, HTML_502, HANG_UP, 2])
def test_an_unknown_outcome_is_never_retried(ask, run_jobs, facebook, settings, admin, fault):
    settings.FACEBOOK_TIMEOUT = 1
    facebook.fail("feed", fault)
    ask()
    run_jobs()
    assert (state(), ask()) == ("unsure", 409)
    post_to_page.enqueue(PagePost.objects.get().pk)
    run_jobs()
    assert facebook.calls == ["feed"]
    assert "may not have reached" in admin.notifications.get().text


def test_a_worker_that_dies_after_posting(ask, run_jobs, facebook, clock, monkeypatch):
    def post_and_die(**post):
        really_post(**post)
        raise SystemExit

    really_post = graph.post_to_page
    monkeypatch.setattr(graph, "post_to_page", post_and_die)
    ask()
    with pytest.raises(SystemExit):
        run_jobs()
    clock(1900)
    worker.release_lapsed()
    run_jobs()
    assert (state(), facebook.calls) == ("unsure", ["feed"])


@pytest.mark.parametrize(("on_page", "calls"), [("yes", 1), ("no", 2)])
def test_an_admin_settles_the_doubt(race, ask, run_jobs, facebook, visit, admin, on_page, calls):
    page, url = visit(admin), f"/races/{race.pk}/facebook-page/"
    facebook.fail("feed", 1)
    page.post(url, {"kind": "announcement"})
    run_jobs()
    assert "Look at the Page" in page.get(url).text
    page.post(url, {"kind": "announcement", "on_page": on_page})
    ask()
    run_jobs()
    assert (state(), len(facebook.calls)) == ("posted", calls)
    assert page.post(url, {"kind": "announcement", "on_page": "no"}).status_code == 409


@pytest.mark.parametrize("code", [190, 10, 200, 1609005])
def test_a_refusal_stops_until_an_admin_asks_again(ask, run_jobs, facebook, code):
    facebook.fail("feed", code)
    ask()
    run_jobs()
    assert (state(), facebook.posts) == ("failed", [])
    assert PAGE_TOKEN not in PagePost.objects.get().problem
    ask()
    run_jobs()
    assert (state(), len(facebook.posts)) == ("posted", 1)


def test_a_duplicate_counts_as_posted(ask, run_jobs, facebook):
    facebook.fail("feed", 506)
    ask()
    run_jobs()
    assert state() == "posted"


def test_throttling_backs_off(ask, run_jobs, facebook, clock):
    clock(-9000)
    facebook.fail("feed", 32)
    for _ in range(2):
        ask()
        run_jobs()
    assert (state(), facebook.calls) == ("waiting", ["feed"])
    clock(-5000)
    run_jobs()
    assert (state(), len(facebook.posts)) == ("posted", 1)


def test_a_race_that_turns_private_in_the_queue_is_not_posted(ask, run_jobs, facebook):
    ask()
    Race.objects.update(visibility="private")
    run_jobs()
    assert (state(), facebook.calls) == ("failed", [])


def test_it_takes_an_admin_and_a_page(race, ask, path, api, visit, settings, owner, admin):
    assert api(owner).post(path, {"kind": "announcement"}).status_code == 403
    assert api(owner).get(path).status_code == 403
    assert "facebook-page" not in visit(owner).get(race.get_absolute_url()).text
    assert "facebook-page" in visit(admin).get(race.get_absolute_url()).text
    settings.FACEBOOK_PAGE_ID = ""
    assert ask() == 409
    assert "No Page is set up" in api(admin).get(path).json()["results"][0]["obstacle"]


def test_the_record_is_deleted_only_with_its_race(race, ask, visit, admin):
    ask()
    page, sure = visit(admin), {"post": "yes"}
    for model in ("pagepost", "post", "comment", "cheer"):
        assert page.get(f"/admin/sharing/{model}/").status_code == 200
    record = PagePost.objects.get()
    assert page.post(f"/admin/sharing/pagepost/{record.pk}/delete/", sure).status_code == 403
    page.post(f"/admin/races/race/{race.pk}/delete/", sure)
    assert not PagePost.objects.exists()
