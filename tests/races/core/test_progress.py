import json
import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from races.core.geo import Point
from races.core.progress import Course, Tally, measure, measure_indoors
from tests.races.tracks import NOON, at, run

KM = Course("running", 1000, NOON, NOON + 3600, mass_start=True)
ENDLESS = Course("running", 100_000)


def jitter(points, sigma, seed=1):
    rng = random.Random(seed)
    degrees = sigma / 111_195
    return [
        p._replace(lat=rng.gauss(p.lat, degrees), lon=rng.gauss(p.lon, 1.3 * degrees))
        for p in points
    ]


def shifted(points, indexes, metres):
    return [
        p._replace(lat=p.lat + metres / 111_195) if i in indexes else p
        for i, p in enumerate(points)
    ]


@pytest.mark.parametrize("every", [1, 5, 30])
def test_the_finish_is_interpolated_at_the_distance(every):
    progress = measure(KM, run(3, 360, every=every))
    assert (progress.finished, progress.distance_m, progress.too_fast) == (True, 1000, False)
    assert progress.elapsed_s == pytest.approx(333.33, abs=0.02)


def test_a_mass_start_is_timed_from_the_gun_and_an_open_race_from_the_first_point():
    late = run(4, 300, start=NOON + 60)
    assert measure(KM, late).elapsed_s == pytest.approx(310)
    assert measure(Course("running", 1000, NOON), late).elapsed_s == pytest.approx(250)


def test_points_outside_the_window_count_for_nothing():
    course = Course("running", 1000, NOON + 100, NOON + 200, mass_start=True)
    assert measure(course, run(4, 300)).distance_m == pytest.approx(400)


@pytest.mark.parametrize("every", [1, 5, 15])
def test_standing_still_gains_nothing(every):
    assert measure(KM, jitter(run(0, 1800, every=every), sigma=4)).distance_m == 0


@pytest.mark.parametrize("every", [5, 15])
def test_standing_still_seldom_gains_under_heavy_noise_of_unstated_accuracy(every):
    stands = [jitter(run(0, 1800, every=every), sigma=8, seed=seed) for seed in range(20)]
    gains = [measure(KM, points).distance_m for points in stands]
    assert gains.count(0) >= 16
    assert sum(gains) / len(gains) < 20


def test_a_long_stop_on_the_way_gains_nothing():
    stop = jitter(run(0, 900, start=NOON + 101, every=1, origin=400), sigma=3)
    points = run(4, 100, every=1) + stop + run(4, 100, start=NOON + 1002, every=1, origin=400)
    assert measure(ENDLESS, points).distance_m == pytest.approx(800, abs=10)


def test_noise_does_not_lengthen_a_run():
    points = jitter(run(3, 1200, every=1), sigma=3)
    assert measure(ENDLESS, points).distance_m == pytest.approx(3600, rel=0.015)


@pytest.mark.parametrize("every", [1, 5])
@pytest.mark.parametrize("metres", [60, 300, 5000, -5000])
@pytest.mark.parametrize("indexes", [[0], [1], [20], [20, 21], range(20, 30), range(20, 9999)])
def test_a_spike_neither_wins_nor_disqualifies(indexes, metres, every):
    progress = measure(KM, shifted(run(4, 330, every=every), indexes, metres))
    assert progress.elapsed_s == pytest.approx(250, abs=5)
    assert not progress.too_fast


def test_a_spike_as_the_latest_point_does_not_finish_the_race():
    progress = measure(KM, [*run(4, 100), at(NOON + 105, 1500)])
    assert (progress.finished, progress.distance_m) == (False, 400)


def test_a_wild_first_fix_after_a_tunnel_is_dropped():
    after = run(4, 100, start=NOON + 405, origin=1620)
    points = [*run(4, 100), at(NOON + 400, 1600, east=900), *after]
    assert measure(ENDLESS, points).distance_m == pytest.approx(2020, abs=1)


def test_vague_fixes_are_ignored():
    assert measure(KM, [p._replace(accuracy=200) for p in run(4, 300)]).distance_m == 0


def test_a_car_is_measured_and_flagged():
    progress = measure(KM, run(20, 100))
    assert progress.elapsed_s == pytest.approx(50, abs=1)
    assert (progress.finished, progress.too_fast) == (True, True)


def test_a_lift_in_the_middle_of_a_slow_run_is_flagged():
    lift = run(15, 150, start=NOON + 1005, origin=2075)
    points = run(2, 1000) + lift + run(2, 1000, start=NOON + 1160, origin=4335)
    assert measure(ENDLESS, points).too_fast
    assert not measure(Course("cycling", 100_000), points).too_fast


def test_turning_back_loses_little():
    there_and_back = [at(NOON + t, 500 - abs(500 - 4 * t)) for t in range(251)]
    assert measure(ENDLESS, there_and_back).distance_m == pytest.approx(1000, abs=15)


def test_laps_lose_little():
    laps = [at(NOON + t, 60 * math.sin(t / 15), 60 * math.cos(t / 15)) for t in range(1001)]
    assert measure(ENDLESS, laps).distance_m == pytest.approx(4000, rel=0.02)


def test_the_date_line_is_crossed_the_short_way():
    points = [Point(t, 0.001, (359.99 + 4 * t / 111_195) % 360 - 180) for t in range(600)]
    assert measure(ENDLESS, points).distance_m == pytest.approx(4 * 599, abs=1)


def test_a_track_just_short_gets_a_time_at_its_own_pace():
    assert measure(KM, run(3, 330)).short_finish_s == pytest.approx(333.33, abs=0.02)
    assert measure(KM, run(3, 325)).short_finish_s is None


def test_being_just_short_at_the_cut_off_is_not_a_finish():
    course = Course("running", 1000, NOON, NOON + 330, mass_start=True)
    assert measure(course, run(3, 330)).short_finish_s is None


def test_a_treadmill_counts_from_the_start_of_the_race():
    readings = [(NOON - 100 + t, 4.0 * t) for t in range(500)]
    assert measure_indoors(KM, readings).elapsed_s == 250


def test_the_saved_state_does_not_grow_with_the_track():
    tally = Tally.load(ENDLESS)
    tally.add(run(3, 10_000, every=1) + run(0, 5000, start=NOON + 10_001, every=1, origin=30_000))
    assert len(json.dumps(tally.save())) < 3000


@st.composite
def rough_tracks(draw):
    moves = st.tuples(
        st.sampled_from([0, 0.2, 1, 5, 5, 40]),
        st.floats(-2, 25),
        st.sampled_from([0, 0, 0, 0, 30, 4000]),
        st.sampled_from([0, 8, 90]),
    )
    time, north, points = NOON - 10, 0.0, []
    for seconds, speed, east, accuracy in draw(st.lists(moves, min_size=5, max_size=60)):
        time, north = time + seconds, north + speed * seconds
        points.append(at(time, north, east, accuracy))
    return points


@settings(max_examples=100, derandomize=True, deadline=None)
@given(rough_tracks(), st.integers(1, 9), st.integers())
def test_order_batching_and_repetition_change_nothing(points, size, seed):
    expected, rng = measure(KM, points), random.Random(seed)
    repeated = points + rng.choices(points, k=10)
    assert measure(KM, rng.sample(repeated, len(repeated))) == expected

    saved, ordered = None, sorted(repeated)
    for first in range(0, len(ordered), size):
        tally = Tally.load(KM, saved)
        tally.add(ordered[first : first + size])
        progress = tally.progress()
        saved = json.loads(json.dumps(tally.save()))
    assert progress == expected
