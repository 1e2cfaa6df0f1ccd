import json
from base64 import b64decode
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from django.test import Client

from races.models import TrackPoint
from tests.races.tracks import NOON, iso, run

FORM = "application/x-www-form-urlencoded"


def fields(p):
    return urlencode({"id": "x", "lat": p.lat, "lon": p.lon, "timestamp": int(p.time)})


def traccar_json(p, **more):
    coords = {"latitude": p.lat, "longitude": p.lon}
    return {"device_id": "x", "location": {"timestamp": iso(p.time), "coords": coords, **more}}


def post(address, body, content_type="application/json"):
    return Client(enforce_csrf_checks=True).post(address, body, content_type=content_type)


APPS = {
    "traccar query": lambda to, p: post(f"{to}?{fields(p)}", "", FORM),
    "traccar form": lambda to, p: post(to, fields(p), FORM),
    "traccar json": lambda to, p: post(to, traccar_json(p)),
    "owntracks": lambda to, p: post(
        to, {"_type": "location", "lat": p.lat, "lon": p.lon, "tst": p.time}
    ),
}


@pytest.fixture
def setup(api, friend):
    return api(friend).post("/api/tracker/").json()


@pytest.mark.parametrize("app", APPS)
def test_each_app_can_run_a_race(setup, race, rank, app):
    replies = [APPS[app](setup["address"], point) for point in run(4, 270, every=30)]
    body = b"[]" if app == "owntracks" else b""
    assert {(reply.status_code, reply.content) for reply in replies} == {(200, body)}
    assert rank(race)["fred"]["time_s"] == 250


def test_points_outside_any_race_are_acknowledged_and_dropped(setup, race):
    assert APPS["owntracks"](setup["address"], run(4, 0, start=NOON - 60)[0]).status_code == 200
    assert post(setup["address"], "").status_code == 200
    assert not TrackPoint.objects.exists()


def test_an_app_that_runs_all_day_does_not_start_a_run_any_time_race(api, setup, friend, make_race):
    race = make_race(friend, mass_start=False)
    APPS["owntracks"](setup["address"], run(4, 0, start=NOON + 1700)[0])
    assert not TrackPoint.objects.exists()
    api(friend).post(f"/api/races/{race.pk}/attempt/")
    APPS["owntracks"](setup["address"], run(4, 0, start=NOON + 1801)[0])
    assert TrackPoint.objects.count() == 1


def test_a_mocked_location_is_flagged(setup, race, rank):
    post(setup["address"], traccar_json(run(4, 0)[0], mock=True))
    assert rank(race)["fred"]["flag"] == "virtual"


def test_a_replaced_or_revoked_address_stops_working(api, friend, setup):
    new = api(friend).post("/api/tracker/").json()
    assert [post(links["address"], "").status_code for links in (setup, new)] == [404, 200]
    api(friend).delete("/api/tracker/")
    assert post(new["address"], "").status_code == 404


def test_the_set_up_links_carry_the_address(visit, friend, setup):
    assert parse_qs(urlsplit(setup["traccar"]).query)["url"] == [setup["address"]]
    (inline,) = parse_qs(urlsplit(setup["owntracks"]).query)["inline"]
    assert json.loads(b64decode(inline))["url"] == setup["address"]
    assert visit(friend).post("/races/tracker/").text.count('alt="QR code') == 2
    assert "/gps/" not in visit(friend).get("/races/tracker/").text
