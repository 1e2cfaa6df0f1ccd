"""Reads the messages of tracking apps: Traccar Client in its three forms, and OwnTracks.

Reported speeds are ignored: they come in three different units, and positions say it all.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from math import isfinite
from typing import Any
from urllib.parse import parse_qsl

from races.core.geo import Point, is_position

MAX_MESSAGE_BYTES = 64_000
FIRST_MILLISECOND_STAMP = 1e11  # As seconds, this would be the year 5138.


class BadMessage(ValueError):
    pass


@dataclass(frozen=True)
class Message:
    point: Point | None = None  # Status messages and fixes without a position have none.
    simulated: bool = False
    reply: str = ""  # Traccar takes any body for a command; OwnTracks wants a JSON list.


def read_message(query: Mapping[str, str], body: bytes, now: float) -> Message:
    if len(body) > MAX_MESSAGE_BYTES:
        raise BadMessage(f"A message may be at most {MAX_MESSAGE_BYTES:,} bytes.")
    try:
        if not body.lstrip().startswith((b"{", b"[")):
            return _from_fields({**query, **dict(parse_qsl(body.decode()))}, now)
        data = json.loads(body)
        return _from_owntracks(data) if "_type" in data else _from_traccar_json(data, now)
    except (
        ValueError,
        TypeError,
        KeyError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise BadMessage("This is not a Traccar Client or OwnTracks message.") from error


def _from_fields(fields: Mapping[str, str], now: float) -> Message:
    lat, lon = fields.get("lat"), fields.get("lon")
    if "location" in fields:
        lat, lon = fields["location"].split(",")
    if fields.get("valid") in ("false", "0"):
        return Message()
    point = _point(fields.get("timestamp") or now, lat, lon, fields.get("accuracy"))
    return Message(point, simulated=fields.get("mock") == "true")


def _from_traccar_json(data: dict[str, Any], now: float) -> Message:
    location = data["location"]
    coords = location.get("coords") or {}
    lat, lon, accuracy = (coords.get(name) for name in ("latitude", "longitude", "accuracy"))
    point = _point(location.get("timestamp") or now, lat, lon, accuracy)
    return Message(point, simulated=location.get("mock") is True)


def _from_owntracks(data: dict[str, Any]) -> Message:
    # A ping repeats an old position under the current time.
    if data["_type"] != "location" or data.get("t") == "p":
        return Message(reply="[]")
    return Message(
        _point(data["tst"], data.get("lat"), data.get("lon"), data.get("acc")), reply="[]"
    )


def _point(stamp: Any, lat: Any, lon: Any, accuracy: Any) -> Point | None:
    if lat in (None, "") or lon in (None, "") or not is_position(float(lat), float(lon)):
        return None
    point = Point(_seconds(stamp), float(lat), float(lon), max(float(accuracy or 0), 0))
    return point if all(map(isfinite, point)) else None


def _seconds(stamp: Any) -> float:
    try:
        number = float(stamp)
    except ValueError:
        moment = datetime.fromisoformat(stamp)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return number / 1000 if number >= FIRST_MILLISECOND_STAMP else number
