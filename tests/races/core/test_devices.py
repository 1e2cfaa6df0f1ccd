import json

import pytest

from races.core.devices import BadMessage, read_message
from races.core.geo import Point

NOW = 1_800_000_000
POINT = Point(1_777_723_200, 39.2, 9.1, 7)
FIELDS = {"id": "1", "lat": "39.2", "lon": "9.1", "accuracy": "7", "speed": "5"}
TRACCAR = {
    "timestamp": "2026-05-02T12:00:00.000Z",
    "coords": {"latitude": 39.2, "longitude": 9.1, "accuracy": 7, "speed": -1},
}
OWNTRACKS = {"_type": "location", "lat": 39.2, "lon": 9.1, "tst": 1777723200, "acc": 7}


def read(data):
    return read_message({}, json.dumps(data).encode(), NOW)


@pytest.mark.parametrize(
    "stamp", ["1777723200", "1777723200000", "2026-05-02T14:00:00+02:00", "2026-05-02 12:00:00"]
)
def test_traccar_in_the_query(stamp):
    assert read_message({**FIELDS, "timestamp": stamp}, b"", NOW).point == POINT


def test_traccar_in_a_form():
    body = b"id=1&location=39.2,9.1&timestamp=1777723200&accuracy=7"
    assert read_message({}, body, NOW).point == POINT


def test_traccar_in_json():
    message = read({"device_id": "1", "location": {**TRACCAR, "mock": True}})
    assert (message.point, message.simulated, message.reply) == (POINT, True, "")


def test_a_missing_time_means_now():
    assert read_message(FIELDS, b"", NOW).point.time == NOW


def test_owntracks():
    assert (read(OWNTRACKS).point, read(OWNTRACKS).reply) == (POINT, "[]")


@pytest.mark.parametrize(
    "data",
    [
        {**OWNTRACKS, "t": "p"},
        {"_type": "lwt"},
        {**OWNTRACKS, "lat": 91},
        {**OWNTRACKS, "tst": "nan"},
        {"location": {"timestamp": "2026-05-02T12:00:00Z"}},
    ],
)
def test_messages_without_a_usable_fix_are_acknowledged(data):
    assert read(data).point is None


@pytest.mark.parametrize(
    "body", [b"{", b"[1]", b'{"location": 3}', b"lat=x&lon=1", b"\xff", b"[" * 9999, b" " * 70_000]
)
def test_anything_else_is_refused(body):
    with pytest.raises(BadMessage):
        read_message({}, body, NOW)
