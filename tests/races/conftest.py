from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from races.models import Entry, Race
from tests.races.tracks import NOON, as_json


@pytest.fixture
def clock(time_machine):
    """`clock(600)` moves to ten minutes after the start of the tests' race."""

    def clock(seconds):
        time_machine.move_to(NOON + seconds, tick=False)

    clock(1800)
    return clock


@pytest.fixture
def make_race(owner, clock):
    def make_race(*runners, starts=0, ends=3600, **fields):
        race = Race.objects.create(
            starts_at=datetime.fromtimestamp(NOON + starts, UTC),
            ends_at=datetime.fromtimestamp(NOON + ends, UTC),
            **{"owner": owner, "name": "Club K", "distance_m": 1000, "visibility": "public"}
            | fields,
        )
        Entry.objects.bulk_create(Entry(race=race, user=runner) for runner in runners)
        return race

    return make_race


@pytest.fixture
def race(make_race, friend, stranger):
    """The owner's ongoing public kilometre, which the friend and the stranger have joined."""
    return make_race(friend, stranger)


@pytest.fixture
def send(api):
    def send(user, race, points, **more):
        reply = api(user).post(f"/api/races/{race.pk}/points/", as_json(points) | more)
        assert reply.status_code == 200, reply.content
        return reply.json()

    return send


@pytest.fixture
def rank(api, owner):
    def rank(race, viewer=owner):
        rows = api(viewer).get(f"/api/races/{race.pk}/rank/").json()["results"]
        return {row["username"]: row for row in rows}

    return rank


@pytest.fixture
def upload(api):
    def upload(user, data, path="/api/workouts/", **fields):
        file = SimpleUploadedFile("activity", data)
        return api(user).post(path, {"file": file, **fields}, format="multipart")

    return upload
