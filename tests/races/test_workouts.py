import csv
import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from races.training.models import Workout
from tests.races.tracks import NOON, gpx, run, tcx


def test_real_files_give_the_distance_of_their_device_or_of_gpxpy(real_data, owner, upload):
    rows = list(csv.DictReader((real_data / "tracks/EXPECTED.csv").read_text().splitlines()))
    assert rows
    for row in rows:
        name = row["file"]
        workout = upload(owner, (real_data / "tracks" / name).read_bytes()).json()
        assert workout["indoor"] == (row["gps_points"] == "0"), name
        assert workout["virtual"] == ("zwift" in name or "virtual" in name), name
        if name.startswith("gpx10-"):
            assert "only the timed part counts" in workout["message"]
            assert 0 < workout["distance_m"] < float(row["gpxpy_length_2d_m"])
        elif row["device_distance_m"]:
            assert workout["distance_m"] == pytest.approx(float(row["device_distance_m"]), 0.01), (
                name
            )
        else:
            assert workout["distance_m"] == pytest.approx(float(row["gpxpy_length_2d_m"]), 0.03), (
                name
            )
        Workout.objects.all().delete()


def test_one_activity_counts_once_and_the_devices_figures_win(api, owner, stranger, upload):
    points = run(4, 600)
    first = upload(owner, gpx(points))
    assert (first.status_code, first.json()["distance_m"]) == (201, 2400)
    for data in (tcx(points[1:], speed=4.2), gzip.compress(gpx(points))):
        again = upload(owner, data)
        assert (again.status_code, again.json()["id"]) == (200, first.json()["id"])
        assert "counts once" in again.json()["message"]
    assert api(owner).get("/api/diary/").json()["distance_m"] == 2499
    assert upload(stranger, gpx(points)).status_code == 201
    assert upload(owner, gpx(run(4, 600, start=NOON + 590))).status_code == 201


def test_the_route_is_for_the_owner_alone(api, visit, owner, friend, stranger, upload):
    pk = upload(owner, gpx(run(4, 600))).json()["id"]
    path = f"/workouts/{pk}/"
    assert visit(friend).get(path).status_code == 404
    api(owner).patch(f"/api{path}", {"visibility": "friends"})
    assert 'class="route"' in visit(owner).get(path).text
    assert 'class="route"' not in visit(friend).get(path).text
    seen = api(friend).get(f"/api{path}").json()
    assert (seen["shape"], seen["splits_s"]) == ([], [250, 250, 100])
    assert "Morning run" in visit(friend).get("/races/friends/").text
    assert visit(stranger).get(path).status_code == 404
    assert api(friend).delete(f"/api{path}").status_code == 404


def test_the_upload_page_names_the_fault(visit, owner):
    file = SimpleUploadedFile("route.gpx", gpx(run(4, 60), timed=False))
    page = visit(owner).post("/workouts/upload/", {"file": file, "visibility": "private"})
    assert "has no times" in page.text
    assert not Workout.objects.exists()


def test_the_diary_adds_up_races_and_workouts_once(api, friend, race, send, upload):
    send(friend, race, run(5, 200))
    upload(friend, gpx(run(3, 1000, start=NOON - 7 * 86_400), name="Slow"))
    upload(friend, gpx(run(9, 500, start=NOON - 86_400), kind="cycling"))
    diary = api(friend).get("/api/diary/").json()
    assert (diary["sport"], diary["count"], diary["distance_m"]) == ("running", 2, 4000)
    assert (diary["fastest"]["name"], diary["slowest"]["name"]) == ("Club K", "Slow")
    assert diary["speed_mps"] == pytest.approx(4000 / 1200)
    assert {best["distance_m"]: round(best["time_s"]) for best in diary["bests"]} == {
        1000: 200,
        1609: 536,
    }
    assert list(diary["weeks"].items())[-2:] == [("2026-04-20", 3000), ("2026-04-27", 1000)]

    upload(friend, gpx(run(5, 220)))
    assert api(friend).get("/api/diary/").json()["distance_m"] == 4100


def test_a_fragment_does_not_stand_for_the_race_around_it(api, friend, race, send, upload):
    send(friend, race, run(4, 250))
    upload(friend, gpx(run(4, 50, start=NOON + 100)))
    diary = api(friend).get("/api/diary/").json()
    assert (diary["count"], diary["distance_m"]) == (1, 1000)


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 2, 0), (1, 0, 2)])
def test_a_run_and_its_two_halves_count_once_in_any_order(api, owner, upload, order):
    whole = run(4, 600)
    for index in order:
        upload(owner, gpx([whole, whole[:60], whole[61:]][index]))
    diary = api(owner).get("/api/diary/").json()
    assert (diary["count"], diary["distance_m"]) == (1, 2400)


def test_pace_is_a_setting(visit, make_user, owner, upload):
    for member, shown in [(owner, "14.4 km/h"), (make_user("pat", shows_pace=True), "4:10 /km")]:
        assert shown in visit(member).get(upload(member, gpx(run(4, 600))).json()["url"]).text


def test_a_ride_without_distance_has_a_page(visit, owner, upload):
    workout = upload(owner, tcx(run(0, 600), speed=0, gps=False)).json()
    assert (workout["distance_m"], workout["moving_s"]) == (0, 600)
    assert "no splits" in visit(owner).get(workout["url"]).text
    assert visit(owner).get("/diary/").status_code == 200
