from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from threading import Barrier

import pytest
from django.db import connection
from icalendar import Calendar

from people.accounts import set_suspended
from people.models import Block
from races.models import Race
from races.takeout import erase
from tests.races.tracks import NOON, iso, run

FIELDS = {
    "name": "Spring 5K",
    "sport": "running",
    "distance_m": 5000,
    "starts_at": iso(NOON + 7200),
    "ends_at": iso(NOON + 10_800),
}
FORM = {
    "name": "Half",
    "sport": "running",
    "distance_m": "13.1",
    "unit": "mi",
    "starts_at": "2026-05-03T09:00",
    "ends_at": "2026-05-03T12:00",
    "mass_start": "True",
    "visibility": "friends",
}


def texts(user):
    return [notification.text for notification in user.notifications.order_by("pk")]


def test_a_new_race_is_private_and_its_status_follows_the_clock(api, owner, friend, clock):
    created = api(owner).post("/api/races/", FIELDS)
    path = f"/api/races/{created.json()['id']}/"
    assert (created.status_code, created.json()["mass_start"]) == (201, True)
    assert api(friend).get(path).status_code == 404
    for seconds, status in [(7199, "future"), (7200, "ongoing"), (10_800, "finished")]:
        clock(seconds)
        assert api(owner).get(path).json()["status"] == status
        assert api(owner).get("/api/races/", {"status": status}).json()["count"] == 1


@pytest.mark.parametrize(
    "wrong",
    [
        {"distance_m": 99},
        {"distance_m": "nan"},
        {"ends_at": iso(NOON)},
        {"ends_at": iso(NOON + 40 * 86_400)},
        {"sport": "chess"},
        {"name": "\x01"},
        {"max_participants": 0},
    ],
)
def test_a_wrong_field_is_named(api, owner, wrong):
    reply = api(owner).post("/api/races/", FIELDS | wrong)
    assert (reply.status_code, list(reply.json())) == (400, list(wrong))


def test_the_form_reads_times_in_the_members_zone(visit, make_user, clock):
    member = make_user("rosa", time_zone="Europe/Rome")
    page = visit(member).post("/races/new/", FORM | {"join": "on"}, follow=True)
    race = Race.objects.get()
    assert (race.starts_at, race.distance_m) == (datetime(2026, 5, 3, 7, tzinfo=UTC), 21_082.4)
    assert race.entries.get().user == member
    assert "Sun 3 May, 09:00 CEST" in page.text


def test_a_refused_form_keeps_what_was_typed(visit, owner, clock):
    page = visit(owner).post("/races/new/", FORM | {"distance_m": "0.01"})
    assert "between 100 m" in page.text
    assert 'value="Half"' in page.text


def test_terms_are_fixed_once_someone_has_started(api, visit, owner, friend, make_race, send):
    race = make_race(friend, starts=7, distance_m=21_097.49)
    send(friend, race, run(4, 60))
    path = f"/api/races/{race.pk}/"
    assert api(friend).patch(path, {"name": "Mine"}).status_code == 403
    assert api(owner).patch(path, {"distance_m": 200}).status_code == 409
    assert api(owner).patch(path, {"ends_at": iso(NOON + 3000)}).status_code == 409
    assert api(owner).patch(path, {"ends_at": iso(NOON + 4000)}).status_code == 200

    form = visit(owner).get(f"/races/{race.pk}/edit/").context["form"]
    shown = {field.name: field.field.widget.format_value(field.value()) for field in form}
    shown = {name: value for name, value in shown.items() if value is not None}
    assert visit(owner).post(f"/races/{race.pk}/edit/", shown | {"name": "New"}).status_code == 302
    assert Race.objects.get().name == "New"


def test_cancelling_tells_the_entrants_and_closes_the_race(api, owner, friend, race):
    assert api(friend).post(f"/api/races/{race.pk}/cancel/").status_code == 403
    assert api(owner).post(f"/api/races/{race.pk}/cancel/").json()["status"] == "cancelled"
    assert api(owner).post(f"/api/races/{race.pk}/join/").status_code == 409
    assert texts(friend) == ["Club K is cancelled."]


def test_joining_and_leaving_can_be_repeated(api, friend, stranger, make_race):
    path = f"/api/races/{make_race(max_participants=1).pk}/"
    assert [api(friend).post(f"{path}join/").status_code for _ in "ab"] == [200, 200]
    assert api(stranger).post(f"{path}join/").status_code == 409
    assert [api(friend).post(f"{path}leave/").status_code for _ in "ab"] == [200, 200]
    assert api(stranger).post(f"{path}join/").json()["participants"] == 1


@pytest.mark.django_db(transaction=True)
def test_the_last_place_never_goes_to_two(api, make_user, make_race):
    race, barrier = make_race(max_participants=1), Barrier(6)
    clients = [api(make_user(f"runner{n}")) for n in range(6)]

    def join(client):
        barrier.wait()
        try:
            return client.post(f"/api/races/{race.pk}/join/").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(join, clients)) == [200] + [409] * 5


def test_a_challenge_opens_a_private_race_to_a_friend(
    api, visit, owner, friend, stranger, make_race
):
    race = make_race(visibility="private")
    path = f"/api/races/{race.pk}/invitations/"
    assert api(owner).post(path, {"usernames": ["sam"]}).status_code == 400
    assert api(owner).post(path, {"usernames": ["fred"], "challenge": True}).status_code == 204
    assert texts(friend) == ["olive challenges you to Club K."]
    assert "challenges you" in visit(friend).get("/races/").text
    assert api(friend).get("/api/race-invitations/").json()["results"][0]["race"] == race.pk
    assert race.entries.get().user == owner
    assert api(friend).post(path, {"usernames": ["olive"]}).status_code == 403
    api(friend).delete(path)
    assert api(friend).get(f"/api/races/{race.pk}/").status_code == 404


@pytest.mark.parametrize("how", ["edited", "taken down"])
def test_only_the_organisers_invitations_outlast_a_public_race(
    api, befriend, make_user, owner, friend, stranger, make_race, how
):
    race, outsider = make_race(), make_user("otto")
    path = f"/api/races/{race.pk}/"
    befriend(stranger, outsider)
    befriend(stranger, friend)
    api(stranger).post(f"{path}invitations/", {"usernames": ["otto", "fred"]})
    api(owner).post(f"{path}invitations/", {"usernames": ["fred"]})
    assert api(outsider).get("/api/race-invitations/").json()["count"] == 1
    if how == "edited":
        api(owner).patch(path, {"visibility": "private"})
    else:
        race.take_down()
    assert api(outsider).post(f"{path}join/").status_code == 404
    assert api(outsider).get("/api/race-invitations/").json()["count"] == 0
    assert api(friend).post(f"{path}join/").status_code == 200


def test_a_race_passes_to_an_entrant_who_can_run_it(owner, friend, stranger, race):
    set_suspended(user_ids=[friend.pk], suspended=True)
    erase(owner)
    assert Race.objects.get().owner == stranger
    assert texts(stranger) == ["The organiser of Club K has left, so it is yours now."]


def test_challenging_from_a_new_race(visit, owner, friend, clock):
    visit(owner).post("/races/new/?challenge=fred", FORM)
    assert texts(friend) == ["olive challenges you to Half."]


def test_the_link_works_until_it_is_revoked(api, visit, owner, stranger, make_race):
    race = make_race(visibility="private")
    link = api(owner).post(f"/api/races/{race.pk}/link/").json()
    visitor, clubmate = visit(None), visit(stranger)
    assert "Log in to join" in visitor.get(link["url"], follow=True).text
    assert link["invitation"] not in clubmate.get(link["url"], follow=True).text
    assert clubmate.post(f"/races/{race.pk}/join/").status_code == 302

    api(owner).delete(f"/api/races/{race.pk}/link/")
    assert visitor.get(link["url"]).status_code == 404
    assert visitor.get(race.get_absolute_url()).status_code == 404
    assert clubmate.get(race.get_absolute_url()).status_code == 200


def test_a_block_beats_the_link(api, owner, stranger, make_race):
    path = f"/api/races/{make_race().pk}/"
    key = api(owner).post(f"{path}link/").json()["invitation"]
    Block.objects.create(user=owner, other=stranger)
    assert api(stranger).post(f"{path}join/?invitation={key}").status_code == 404


def test_a_repeat_is_a_week_on_and_empty(api, owner, race):
    again = api(owner).post(f"/api/races/{race.pk}/repeat/").json()
    assert (again["starts_at"], again["participants"]) == ("2026-05-09T12:00:00Z", 0)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"q": "ZURICH lake"}, ["Ride"]),
        ({"sport": "cycling"}, ["Ride"]),
        ({"status": "ongoing"}, ["Club K"]),
        ({"date_from": "2026-05-03"}, ["Ride"]),
        ({"date_to": "2026-05-02"}, ["Club K"]),
        ({"shortest": "2"}, ["Ride"]),
        ({"longest": "1"}, ["Club K"]),
        ({"friends": "on"}, ["Club K"]),
        ({"q": "%"}, []),
    ],
)
def test_search(visit, owner, race, make_race, query, names):
    ride = {"name": "Ride", "sport": "cycling", "distance_m": 40_000, "place": "Lake Zürich"}
    make_race(starts=90_000, ends=99_000, **ride)
    assert [r.name for r in visit(owner).get("/races/", query).context["page"].items] == names


def test_the_calendar_file_keeps_text_as_text(visit, make_race):
    race = make_race(name="5K; fast, flat", description="One\nEND:VEVENT")
    data = visit(None).get(f"/races/{race.pk}/race.ics").getvalue()
    (event,) = Calendar.from_ical(data).events
    assert (event["summary"], event.start, event.end) == (race.name, race.starts_at, race.ends_at)
    assert race.description in event["description"]
