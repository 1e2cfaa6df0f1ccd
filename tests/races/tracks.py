"""Made-up tracks, and the files that devices would write for them."""

import math
from datetime import UTC, datetime

from races.core.geo import EARTH_RADIUS_M, Point

DEGREE_M = math.radians(EARTH_RADIUS_M)
LAT, LON = 39.2151, 9.1283
NOON = datetime(2026, 5, 2, 12, tzinfo=UTC).timestamp()


def at(time, north, east=0.0, accuracy=0.0):
    lon = LON + east / DEGREE_M / math.cos(math.radians(LAT))
    return Point(time, LAT + north / DEGREE_M, lon, accuracy)


def run(speed, seconds, start=NOON, every=5, origin=0.0):
    """Due north at a steady speed."""
    return [at(start + t, origin + speed * t) for t in range(0, seconds + 1, every)]


def iso(time):
    return datetime.fromtimestamp(time, UTC).isoformat()


def as_json(points):
    return {"points": [{"time": iso(p.time), "lat": p.lat, "lon": p.lon} for p in points]}


def gpx(*segments, kind="running", name="Morning run", timed=True):
    def trkpt(p):
        time = f"<time>{iso(p.time)}</time>" if timed else ""
        return f'<trkpt lat="{p.lat:.7f}" lon="{p.lon:.7f}">{time}</trkpt>\n'

    body = "".join(f"<trkseg>{''.join(map(trkpt, points))}</trkseg>" for points in segments)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<gpx version="1.1" creator="Test" xmlns="http://www.topografix.com/GPX/1/1">'
        f"<trk><name>{name}</name><type>{kind}</type>{body}</trk></gpx>"
    ).encode()


def tcx(points, speed, gps=True):
    """A device that believes it went at `speed`, whatever its points say."""

    def trackpoint(p):
        place = (
            f"<Position><LatitudeDegrees>{p.lat}</LatitudeDegrees>"
            f"<LongitudeDegrees>{p.lon}</LongitudeDegrees></Position>"
        )
        return (
            f"<Trackpoint><Time>{iso(p.time)}</Time>{place if gps else ''}"
            f"<DistanceMeters>{speed * (p.time - points[0].time)}</DistanceMeters></Trackpoint>\n"
        )

    return (
        '<TrainingCenterDatabase><Activities><Activity Sport="Running"><Lap>'
        f"<DistanceMeters>{speed * (points[-1].time - points[0].time)}</DistanceMeters>"
        f"<Track>{''.join(map(trackpoint, points))}</Track>"
        "</Lap></Activity></Activities></TrainingCenterDatabase>"
    ).encode()
