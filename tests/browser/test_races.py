import re
import time

import pytest
from playwright.sync_api import expect

from tests.races.phones import Phone, run_until
from tests.races.tracks import iso
from tests.support.running_site import wait_until


@pytest.fixture(scope="module")
def members(site):
    return site.add_members("olive", "fred")


def open_race(members, **fields):
    start = time.time() - 5
    race = {"name": "Dash", "sport": "running", "distance_m": 150, "visibility": "public"}
    race |= {"starts_at": iso(start), "ends_at": iso(start + 900), **fields}
    race = members[0].post("/api/races/", json=race).json()
    for member in members:
        member.post(f"/api/races/{race['id']}/join/").raise_for_status()
    return race["id"], start


@pytest.mark.slow
def test_a_whole_race_through_a_spell_offline(open_page, members):
    pk, start = open_race(members)
    olive, fred, spectator = Phone(open_page, "olive"), Phone(open_page, "fred"), open_page()
    spectator.goto(f"/races/{pk}/")
    spectator.evaluate("window.neverReloaded = true")
    for phone in (olive, fred):
        phone.page.goto(f"/races/{pk}/")
        phone.page.get_by_role("link", name="Race with this phone").click()
        phone.page.get_by_role("button", name="Start").click()
        expect(phone.page.locator("#gps")).to_have_text("GPS ±5 m")
        expect(phone.page.locator("#tracker")).to_have_attribute("data-kept", "yes")
        wait_until(lambda page=phone.page: page.evaluate("wakeLocks"))
    gun, speeds = time.time() + 1, {olive: 6, fred: 5}
    rows = spectator.locator(".rank tbody tr")

    run_until(10, gun, speeds)
    expect(rows.first).to_contain_text(re.compile(r"olive\s+0\.0[3-9] km"))
    olive.page.context.set_offline(True)
    run_until(16, gun, speeds)
    kept = olive.waiting_points()
    olive.page.reload()
    assert olive.waiting_points() >= kept > 0
    run_until(34, gun, speeds)

    # Olive crossed the line first, but nobody knows it yet.
    expect(olive.page.locator("#link")).to_contain_text("kept on this phone")
    expect(rows.first).to_contain_text(re.compile(r"fred\s+Finished"))
    olive.page.context.set_offline(False)
    expect(rows.first).to_contain_text(re.compile(r"olive\s+Finished"))
    expect(olive.page.locator(".headline")).to_have_text("1st of 2")
    expect(fred.page.locator(".headline")).to_have_text("2nd of 2")
    expect(fred.page.locator("[data-show=ahead]")).to_contain_text("olive")
    expect(spectator.locator("#graphic polyline")).to_have_count(2)
    assert spectator.evaluate("window.neverReloaded")
    assert "Finished in" in olive.spoken()
    assert olive.waiting_points() == 0

    rank = members[0].get(f"/api/races/{pk}/rank/").json()["results"]
    assert [(row["position"], row["username"], row["flag"]) for row in rank] == [
        (1, "olive", ""),
        (2, "fred", ""),
    ]
    for row, speed in zip(rank, speeds.values(), strict=True):
        assert row["time_s"] == pytest.approx(gun - start + 150 / speed, abs=1.5)


def test_the_page_says_when_it_lacks_permission(open_page, members):
    page = open_page("olive", permissions=[])
    page.goto(f"/track/races/{open_race(members)[0]}/")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_text("lacks permission to use your location")).to_be_visible()
    expect(page.get_by_role("button", name="Start")).to_be_visible()


def test_the_page_says_when_it_lacks_https(open_page, members):
    page = open_page("olive")
    # Browsers count loopback as secure, and tests reach nothing else.
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', {value: false})")
    page.goto(f"/track/races/{open_race(members)[0]}/")
    expect(page.get_by_text("Phones give GPS only to HTTPS pages")).to_be_visible()
    expect(page.get_by_role("button", name="Start")).to_be_disabled()


def test_a_first_visit_shows_times_in_the_visitors_zone(open_page, members):
    pk, _ = open_race(members, starts_at="2090-01-01T09:00:00Z", ends_at="2090-01-01T10:00:00Z")
    page = open_page(timezone_id="Asia/Tokyo")
    page.goto(f"/races/{pk}/")
    expect(page.locator(".facts")).to_contain_text("18:00")
    page.reload()
    expect(page.locator(".facts")).to_contain_text("18:00 JST")
