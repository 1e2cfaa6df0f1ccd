import csv
import random
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from people.models import Block
from races.core.progress import measure
from races.models import Entry, Track, TrackPoint
from races.selectors import next_race
from races.services import entering, results, tracks
from races.services.announcing import announce_due
from tests.races.tracks import NOON, as_json, at, gpx, run, tcx

FINAL = 3600 + 48 * 3600


def test_finishers_rank_by_time_and_the_rest_by_distance(
    owner, friend, stranger, make_race, send, rank
):
    race = make_race(owner, friend, stranger)
    send(friend, race, run(3, 400))
    send(stranger, race, run(2, 100))
    reply = send(owner, race, run(5, 100))
    rows = [(r["position"], name, r["distance_m"], r["time_s"]) for name, r in rank(race).items()]
    assert rows == [(1, "fred", 1000, 333.33), (2, "olive", 500, 100), (3, "sam", 200, 100)]
    shown = reply["display"]["text"]
    assert (shown["headline"], shown["behind"]) == ("2nd of 3", "sam · 300 m behind")
    assert reply["cue"]["text"] == "500 metres. You are 2nd of 3. sam is 300 metres behind."


def test_a_dead_heat_shares_the_position(friend, stranger, race, send, rank):
    for runner in (friend, stranger):
        send(runner, race, run(4, 300))
    assert [row["position"] for row in rank(race).values()] == [1, 1]


def test_stored_progress_is_the_pure_function_in_any_order(friend, make_race):
    @settings(max_examples=12)
    @given(st.integers(), st.sampled_from([3, 12, 200]))
    def check(seed, disorder):
        rng, race = random.Random(seed), make_race(friend, distance_m=2000)
        points = [
            at(NOON + t, 3 * t + rng.gauss(0, 3), rng.choice([0] * 15 + [900]), rng.choice([5, 80]))
            for t in sorted(rng.choices(range(800), k=150))
        ]
        arrivals = [*enumerate(points), *rng.sample(list(enumerate(points)), 20)]
        arrivals.sort(key=lambda pair: pair[0] + rng.uniform(0, disorder))
        for first in range(0, len(arrivals), 9):
            batch = [point for _, point in arrivals[first : first + 9]]
            entry = results.report(user=friend, race_id=race.pk, points=batch)
        expected = measure(race.course, points)
        assert expected.distance_m > 1000
        assert (entry.distance_m, entry.time_s) == (expected.distance_m, expected.elapsed_s)
        assert tuple(entry.marks) == expected.marks

    check()


def test_a_report_never_reads_the_whole_track(friend, make_race, send, monkeypatch):
    race, points = make_race(friend, distance_m=10_000), run(4, 1500)
    late = points.pop(-10)
    for first in range(0, 290, 10):
        send(friend, race, points[first : first + 10])
    with CaptureQueriesContext(connection) as queries:
        send(friend, race, points[285:])
    assert not [query for query in queries if 'FROM "races_trackpoint"' in query["sql"]]

    read, stored_points = [], tracks.stored_points
    monkeypatch.setattr(
        tracks, "stored_points", lambda *a, **k: read.extend(stored_points(*a, **k)) or read
    )
    assert send(friend, race, [late])["distance_m"] == 6000
    assert 0 < len(read) < 80


def test_points_outside_the_window_or_in_the_future_are_not_kept(friend, race, send):
    reply = send(friend, race, run(4, 100, start=NOON - 200) + run(4, 300, start=NOON + 2000))
    assert (reply["distance_m"], TrackPoint.objects.count()) == (0, 0)


def test_only_entrants_report(api, owner, stranger, make_race):
    public, private = make_race(), make_race(visibility="private")
    for pk, status in [(public.pk, 409), (private.pk, 404), (10**30, 404)]:
        reply = api(stranger).post(f"/api/races/{pk}/points/", as_json(run(4, 10)))
        assert reply.status_code == status


def test_a_track_just_short_finishes_when_it_ends(friend, stranger, race, send, rank, clock):
    assert not send(friend, race, run(3, 330))["finished"]
    assert send(friend, race, [], stopped=True)["time_s"] == 333.33
    send(stranger, race, run(3, 330))
    clock(3600)
    assert (rank(race)["sam"]["finished"], rank(race)["sam"]["estimated"]) == (True, True)


def test_the_dashboards_agree_with_the_rank_on_who_finished(
    visit, owner, friend, make_race, send, clock
):
    def friends_results():
        shown = visit(owner).get("/races/friends/").context["results"]
        return sorted(entry.race.name for entry, _ in shown)

    send(friend, make_race(friend, name="Stopped"), run(3, 330), stopped=True)
    assert next_race(friend) is None
    send(friend, make_race(friend, name="By app"), run(3, 330))
    send(friend, make_race(friend, name="By car"), run(20, 60))
    assert friends_results() == ["By car", "Stopped"]
    clock(FINAL)
    assert friends_results() == ["By app", "Stopped"]


@pytest.mark.django_db(transaction=True)
def test_leaving_waits_for_a_report_under_way(friend, race, monkeypatch):
    results.report(user=friend, race_id=race.pk, points=run(4, 50))
    append, reporting = tracks.append, Event()

    def slow_append(*args):
        reporting.set()
        time.sleep(0.3)
        return append(*args)

    def report():
        try:
            results.report(user=friend, race_id=race.pk, points=run(4, 100))
        finally:
            connection.close()

    monkeypatch.setattr(tracks, "append", slow_append)
    with ThreadPoolExecutor(1) as pool:
        reported = pool.submit(report)
        assert reporting.wait(30)
        entering.leave(user=friend, race=race)
        reported.result()
    assert not TrackPoint.objects.exists()


def test_the_organiser_rules_on_an_impossible_pace(
    api, visit, owner, friend, stranger, race, send, rank
):
    send(friend, race, run(4, 300))
    send(stranger, race, run(20, 60))
    assert (rank(race)["sam"]["position"], rank(race)["sam"]["flag"]) == (1, "pace")
    assert "needs your ruling" in owner.notifications.get().text
    assert "1 flagged result" in visit(owner).get(race.get_absolute_url()).text
    path = f"/api/races/{race.pk}/runners/sam/"
    assert api(stranger).patch(path, {"ruling": "accepted"}).status_code == 403
    visit(owner).post(f"/races/{race.pk}/results/sam/", {"decision": "rejected"})
    assert {name: row["position"] for name, row in rank(race).items()} == {"fred": 1, "sam": None}


@pytest.mark.parametrize(("ruling", "position"), [({}, None), ({"ruling": "accepted"}, 1)])
def test_an_impossible_pace_is_final_only_if_accepted(
    api, owner, stranger, race, send, rank, clock, ruling, position
):
    send(stranger, race, run(20, 60))
    api(owner).patch(f"/api/races/{race.pk}/runners/sam/", ruling)
    clock(FINAL)
    assert rank(race)["sam"]["position"] == position


def test_late_points_count_until_results_are_final(
    api, owner, friend, stranger, race, send, rank, upload, clock
):
    clock(FINAL - 1)
    assert send(friend, race, run(4, 300))["finished"]
    clock(FINAL)
    assert not send(stranger, race, run(5, 300))["finished"]
    path = f"/api/races/{race.pk}/"
    assert upload(stranger, gpx(run(5, 300)), f"{path}file/").status_code == 409
    assert api(owner).patch(f"{path}runners/sam/", {"time_s": 100}).status_code == 409
    assert api(friend).post(f"{path}leave/").status_code == 409


def test_a_time_by_hand_is_marked_and_can_be_taken_away(
    api, visit, owner, friend, race, send, rank
):
    send(friend, race, run(4, 100))
    visit(owner).post(f"/races/{race.pk}/results/", {"username": "Fred", "time": "4:05"})
    send(friend, race, run(4, 150))
    assert (rank(race)["fred"]["time_s"], rank(race)["fred"]["source"]) == (245, "hand")
    assert "Entered by hand" in visit(None).get(race.get_absolute_url()).text
    api(owner).patch(f"/api/races/{race.pk}/runners/fred/", {"time_s": None})
    assert rank(race)["fred"]["distance_m"] == 600


def test_a_file_is_measured_from_its_points_like_a_live_track(
    api, friend, race, send, rank, upload
):
    send(friend, race, run(4, 50))
    reply = upload(friend, tcx(run(4, 300), speed=4.4), f"/api/races/{race.pk}/file/")
    assert (reply.json()["time_s"], rank(race)["fred"]["source"]) == (250, "file")
    api(friend).delete(f"/api/races/{race.pk}/file/")
    assert rank(race)["fred"]["distance_m"] == 200


@pytest.mark.parametrize(
    ("data", "flag"),
    [(tcx(run(4, 300), 4, gps=False), "indoor"), (gpx(run(4, 300), kind="VirtualRun"), "virtual")],
    ids=["indoor", "virtual"],
)
def test_indoor_and_virtual_files_are_flagged(friend, race, rank, upload, data, flag):
    upload(friend, data, f"/api/races/{race.pk}/file/")
    assert (rank(race)["fred"]["flag"], rank(race)["fred"]["time_s"]) == (flag, 250)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (gpx(run(4, 300), timed=False), "no times"),
        (gpx(run(4, 300))[:-99], "cut short"),
        (gpx(run(4, 300, start=NOON - 86_400)), "outside the race's window"),
        (gpx(run(4, 300, start=NOON + 3000)), "in the future"),
        (gpx(run(0, 300)), "no distance"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_changes_nothing(friend, race, send, rank, upload, data, message):
    send(friend, race, run(4, 100))
    before = rank(race)
    reply = upload(friend, data, f"/api/races/{race.pk}/file/")
    assert (reply.status_code, rank(race)) == (400, before)
    assert message in reply.json()["detail"]


def test_a_run_any_time_race_can_be_started_again(api, friend, make_race, send, clock):
    race = make_race(friend, mass_start=False)
    assert send(friend, race, run(4, 300, start=NOON + 900))["time_s"] == 250
    api(friend).post(f"/api/races/{race.pk}/attempt/")
    clock(3000)
    again = run(4, 300, start=NOON + 900) + run(5, 300, start=NOON + 2000)
    assert send(friend, race, again)["time_s"] == 200


def test_a_blocked_runner_keeps_their_place_without_a_name(
    visit, friend, stranger, race, send, rank
):
    send(stranger, race, run(4, 100))
    Block.objects.create(user=stranger, other=friend)
    assert list(rank(race, friend)) == ["", "fred"]
    assert "sam" not in str(send(friend, race, run(3, 100)))
    page = visit(friend).get(f"/races/{race.pk}/live/").text
    assert ("sam" in page, "Hidden member" in page) == (False, True)


def test_results_as_csv(visit, make_user, make_race, send):
    runner = make_user("eve", display_name="=1+1")
    race = make_race(runner)
    send(runner, race, run(4, 300))
    text = visit(None).get(f"/races/{race.pk}/results.csv").getvalue().decode("utf-8-sig")
    (row,) = csv.DictReader(text.splitlines())
    assert (row["position"], row["name"], row["time"]) == ("1", "'=1+1", "0:04:10")
    assert (row["speed_km_h"], row["pace_per_km"]) == ("14.4", "0:04:10")


def test_runners_hear_of_the_start_and_the_results_once(friend, race, send, clock):
    def heard(seconds):
        clock(seconds)
        announce_due()
        announce_due()
        return list(friend.notifications.order_by("pk").values_list("text", flat=True))

    assert heard(-1000) == []
    assert heard(-800) == ["Club K is about to start."]
    clock(400)
    send(friend, race, run(4, 300))
    assert heard(3601)[1:] == ["Provisional results of Club K: you came 1st of 2 in 4:10."]
    assert Track.objects.exists()
    assert heard(FINAL)[2:] == ["Final results of Club K: you came 1st of 2 in 4:10."]
    assert (Track.objects.count(), Entry.objects.get(user=friend).time_s) == (0, 250)


def test_announcing_results_takes_no_query_for_each_runner(make_user, make_race, clock):
    def queries(field):
        make_race(*(make_user(f"runner{field}-{n}") for n in range(field)))
        with CaptureQueriesContext(connection) as made:
            announce_due()
        return len(made)

    clock(3601)
    assert queries(2) == queries(12)
