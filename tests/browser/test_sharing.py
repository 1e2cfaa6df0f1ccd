import time

import pytest
import requests
from playwright.sync_api import expect

from tests.browser.test_facebook import join_with_facebook
from tests.races.tracks import iso
from tests.support.graph import APP_ID, PAGE_TOKEN, TIMEOUT, facebook_stand_in
from tests.support.open_graph import assert_is_card, open_graph
from tests.support.running_site import running_site, wait_until

RACES = """
from datetime import timedelta
from django.utils import timezone
for name, hours in [("Spring 5K", 24), ("Harbour 5K", -0.5), ("Winter 5K", -96)]:
    start = timezone.now() + timedelta(hours=hours)
    race = Race.objects.create(
        owner=User.objects.get(username="fred"), name=name, visibility="public", distance_m=5000,
        starts_at=start, ends_at=start + timedelta(hours=2),
    )
    result = {24: {}, -0.5: dict(distance_m=3000, time_s=900)}.get(
        hours, dict(distance_m=5000, time_s=1500, finished=True)
    )
    race.entries.create(user=User.objects.get(username="olive"), **result)
    print(race.pk)
"""


@pytest.fixture(scope="module")
def facebook():
    with facebook_stand_in() as facebook:
        yield facebook


@pytest.fixture(scope="module")
def site(tmp_path_factory, facebook):
    with running_site(tmp_path_factory.mktemp("site"), **facebook.settings) as site:
        yield site


def new_race(organiser):
    start = time.time() + 3600
    race = {"name": "Dash", "sport": "running", "distance_m": 400, "visibility": "public"}
    race |= {"starts_at": iso(start), "ends_at": iso(start + 900)}
    return organiser.post("/api/races/", json=race).json()["id"]


def test_log_in_sync_friends_and_share_all_six_posts(site, open_page, facebook):
    facebook.add_person("1", "Olive Oak", friends=["2"])
    olive = join_with_facebook(open_page(), "olive").page
    facebook.add_person("2", "Fred Fir", friends=["1"])
    facebook.fail("friends", 2)
    fred = join_with_facebook(open_page(), "fred").page
    expect(fred.locator("#facebook").get_by_role("link", name="Olive Oak")).to_be_visible()
    future, ongoing, finished = site.python(RACES).split()
    fred.goto(f"/races/{future}/")
    expect(fred.locator("section", has_text="Friends who joined")).to_contain_text("Olive Oak")

    asked = []
    for page in (olive, fred):
        page.on("request", lambda request: asked.append(request.url))
    for page, pk, title, fact in [
        (olive, future, "I’ll take part in this race: Spring 5K", "Distance: 5 km"),
        (olive, ongoing, "I’m taking part in this race: Harbour 5K", "Temporary position: 1st"),
        (olive, finished, "I just finished this race: Winter 5K", "Time: 25:00"),
        (fred, future, "This race is coming up: Spring 5K", "Distance: 5 km"),
        (fred, ongoing, "This race is under way: Harbour 5K", "Distance: 5 km"),
        (fred, finished, "This race is finished: Winter 5K", "Distance: 5 km"),
    ]:
        page.goto(f"/races/{pk}/")
        page.get_by_role("link", name="Make a post").click()
        expect(page.locator("figcaption")).to_contain_text(title)
        expect(page.locator(".share-card")).to_have_js_property("naturalWidth", 1200)
        page.get_by_role("button", name="Publish this post").click()
        with page.context.expect_page() as dialog:
            page.get_by_role("link", name="Share on Facebook").click()
        expect(dialog.value.get_by_role("heading")).to_have_text("Share on Facebook")
        dialog.value.close()
        assert facebook.shares[-1] == {"app_id": APP_ID, "href": page.url, "display": "page"}

        # As Facebook's crawler comes: with no login and no scripts.
        tags = open_graph(requests.get(page.url, timeout=60))
        assert (tags["og:url"], tags["og:title"], tags["fb:app_id"]) == (page.url, title, APP_ID)
        assert fact in tags["og:description"]
        assert_is_card(requests.get(tags["og:image"], timeout=60))
    assert len({share["href"] for share in facebook.shares}) == 6
    assert not [url for url in asked if not url.startswith((site.url, "data:"))]

    fred.on("dialog", lambda question: question.accept())
    fred.get_by_role("button", name="Withdraw").click()
    expect(fred.get_by_role("status")).to_contain_text("Withdrawn")
    assert requests.get(tags["og:image"], timeout=60).status_code == 404


def test_copy_link_share_sheet_cheer_and_comment(site, open_page):
    organiser, _ = site.add_members("rita", "sam")
    pk = new_race(organiser)
    organiser.post(f"/api/races/{pk}/join/")
    page = open_page("sam", permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script("navigator.share = async (shared) => { window.shared = shared; }")
    page.goto(f"/races/{pk}/")
    url = f"{page.url}?stage=future"
    page.get_by_text("Share this page").click()
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == url
    page.get_by_role("button", name="Share…").click()
    assert page.evaluate("window.shared") == {"title": "This race is coming up: Dash", "url": url}

    page.locator("#rank").get_by_role("link", name="rita").click()
    page.get_by_role("button", name="Cheer").click()
    expect(page.get_by_role("button", name="Cheer")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Add a comment").fill("Good luck!")
    page.get_by_role("button", name="Comment").click()
    expect(page.locator(".said")).to_have_text("Good luck!")
    told = {row["text"] for row in organiser.get("/api/notifications/").json()["results"]}
    assert told == {"sam cheered you on in Dash.", "sam commented on your result in Dash."}


@pytest.mark.slow
def test_a_site_killed_while_posting_to_the_page_posts_once(site, open_page, facebook):
    (admin,) = site.add_members("ada")
    site.python("User.objects.filter(username='ada').update(is_staff=True, is_superuser=True)")
    pk, page = new_race(admin), open_page("ada")
    page.on("dialog", lambda question: question.accept())
    page.goto(f"/races/{pk}/")
    page.get_by_role("link", name="Post to the club’s Facebook Page").click()
    facebook.fail("feed", TIMEOUT)
    page.get_by_role("button", name="Post the announcement").click()
    wait_until(lambda: facebook.posts)
    site.kill()
    site.python("Job.objects.exclude(leased_until=None).update(leased_until='2000-01-01T00:00Z')")
    site.start()

    page.get_by_role("button", name="It is on the Page").click(timeout=60_000)
    expect(page.locator(".badge.good")).to_have_text("Posted")
    assert facebook.calls.count("feed") == len(facebook.posts) == 1
    assert PAGE_TOKEN not in site.log.read_text()
