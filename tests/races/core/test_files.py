import csv
import gzip
import random
from contextlib import suppress
from statistics import median

import pytest

from races.core import files
from races.core.files import BadFile, read_activity
from races.core.progress import SHORTFALL, Course, measure
from races.core.workout import splits, summarise_activity
from tests.races.tracks import NOON, at, gpx, run, tcx

CLEAN = gpx(run(4, 600))


def summary(data):
    return summarise_activity(read_activity(data))


def test_race_distances_lie_near_the_devices_totals(real_data):
    """Run with -s for the table in docs/races.md."""
    errors = {}
    for row in csv.DictReader((real_data / "tracks/EXPECTED.csv").read_text().splitlines()):
        if row["device_distance_m"] and int(row["gps_points"]):
            activity = read_activity((real_data / "tracks" / row["file"]).read_bytes())
            progress = measure(Course(activity.sport, 1_000_000), activity.points)
            assert not progress.too_fast, row["file"]
            errors[row["file"]] = progress.distance_m / float(row["device_distance_m"]) - 1
            print(f"{row['file']} {row['device_distance_m']} {errors[row['file']]:+.1%}")
    assert median(map(abs, errors.values())) < SHORTFALL
    assert max(map(abs, errors.values())) < 0.1


def test_a_cut_or_damaged_fit_file_is_refused(real_data):
    data = (real_data / "tracks" / "garmin-fenix5-run.fit").read_bytes()
    with pytest.raises(BadFile, match="cut short"):
        read_activity(data[:-200])
    rng = random.Random(1)
    for _ in range(50):
        damaged = bytearray(data)
        damaged[rng.randrange(14, len(data))] ^= 0x55
        with pytest.raises(BadFile):
            read_activity(bytes(damaged))


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(CLEAN),
        b"          " + CLEAN,
        b"\xef\xbb\xbf" + CLEAN,
        CLEAN.replace(b"\n", b"\r\n"),
        CLEAN.replace(b"+00:00", b""),
        CLEAN.decode().replace("UTF-8", "UTF-16").encode("utf-16"),
    ],
    ids=["gzip", "spaces", "bom", "crlf", "no zone", "utf-16"],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert summary(data) == summary(CLEAN)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (gpx(run(4, 60), timed=False), "no times"),
        (CLEAN[:-300], "cut short"),
        (gzip.compress(CLEAN)[:-30], "cut short"),
        (gpx([]), "no recorded track"),
        (b"", "empty"),
        (b"<html></html>", "not a GPX, TCX or FIT"),
        (b"PK\x03\x04", "ZIP archive"),
        (b'<!DOCTYPE gpx [<!ENTITY a "b">]><gpx/>', "entities"),
        (b"<gpx>" + b"<a>" * 100, "deeply nested"),
        (CLEAN.replace(b'lat="39.', b'lat="39,'), "Line 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_message_that_names_the_cause(data, message):
    with pytest.raises(BadFile, match=message):
        read_activity(data)


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("MAX_FILE_BYTES", "larger than"),
        ("MAX_UNPACKED_BYTES", "unpacks to more"),
        ("activity.MAX_POINTS", "more than 100 points"),
    ],
)
def test_limits(monkeypatch, limit, message):
    monkeypatch.setattr(f"{files.__name__}.{limit}", 100)
    with pytest.raises(BadFile, match=message):
        read_activity(gzip.compress(CLEAN))


def test_mangled_files_are_read_or_refused():
    rng, read = random.Random(2), 0
    for _ in range(300):
        data = bytearray(rng.choice([gpx(run(4, 40)), tcx(run(4, 40), 4)]))
        digits = [index for index, byte in enumerate(data) if chr(byte).isdigit()]
        data[rng.choice(digits)] = rng.choice(b"09e-.<")
        with suppress(BadFile):
            assert summary(bytes(data)).distance_m >= 0
            read += 1
    assert 0 < read < 300


def test_the_devices_distance_stands():
    assert summary(tcx(run(4, 600), speed=4.2)).distance_m == 2520


def test_gaps_between_segments_and_spikes_are_not_distance():
    second = run(4, 100, start=NOON + 1000, origin=3000)
    second[5] = at(second[5].time, 9000)
    result = summary(gpx(run(4, 100), second))
    assert (result.distance_m, result.elapsed_s, result.moving_s) == (800, 1100, 200)


def test_splits_and_bests():
    result = summary(gpx(run(4, 250) + run(5, 295, start=NOON + 255, origin=1025)))
    rows = splits(result.profile, 1000)
    assert [round(row.seconds) for row in rows] == [250, 200, 100]
    assert [round(row.distance_m) for row in rows] == [1000, 1000, 500]
    assert result.bests == pytest.approx({"1000": 200, "1609": 327.3}, abs=0.2)
