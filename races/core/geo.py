"""GPS points and the distances between them."""

from math import asin, cos, radians, sin, sqrt
from typing import NamedTuple

EARTH_RADIUS_M = 6_371_008.8


class Point(NamedTuple):
    """One fix. Points sort by device time, and ties by place, so that their order is total."""

    time: float  # Seconds since 1970.
    lat: float
    lon: float
    accuracy: float = 0.0  # Metres; 0 when the device does not say.


def metres(a: Point, b: Point) -> float:
    """The great-circle distance."""
    north = sin(radians(b.lat - a.lat) / 2)
    east = sin(radians(b.lon - a.lon) / 2)
    chord = north * north + cos(radians(a.lat)) * cos(radians(b.lat)) * east * east
    return 2 * EARTH_RADIUS_M * asin(min(1.0, sqrt(chord)))


def degrees_east(origin: float, lon: float) -> float:
    """The difference of two longitudes, the short way round."""
    return (lon - origin + 180) % 360 - 180


def is_position(lat: float, lon: float) -> bool:
    """Devices without a fix report 0, 0."""
    return -90 <= lat <= 90 and -180 <= lon <= 180 and (lat, lon) != (0, 0)
