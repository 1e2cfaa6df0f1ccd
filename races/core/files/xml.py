"""Reads GPX and TCX as a stream, so that memory does not grow with what a file leaves unused."""

from datetime import UTC, datetime
from xml.parsers import expat

from races.core.files.activity import CUT_SHORT, MAX_POINTS, Activity, BadFile

MAX_DEPTH = 32
MAX_ELEMENTS = 25 * MAX_POINTS
STRAVA_TYPES = {"1": "ride", "4": "hike", "9": "run", "10": "walk", "17": "virtual ride"}
ENDED_EARLY = {
    expat.errors.codes[message]
    for message in (
        expat.errors.XML_ERROR_NO_ELEMENTS,
        expat.errors.XML_ERROR_UNCLOSED_TOKEN,
        expat.errors.XML_ERROR_PARTIAL_CHAR,
        expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}
# The elements that hold a part of a point, by (parent, name).
POINT_PARTS = {
    ("trkpt", "time"): "time",
    ("Trackpoint", "Time"): "time",
    ("Trackpoint", "DistanceMeters"): "distance",
    ("Position", "LatitudeDegrees"): "lat",
    ("Position", "LongitudeDegrees"): "lon",
}


def read_xml(data: bytes) -> Activity:
    reader = _Reader()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = reader.start
    parser.EndElementHandler = reader.end
    parser.CharacterDataHandler = reader.text.append
    parser.EntityDeclHandler = _refuse_entities
    try:
        parser.Parse(data.lstrip(), True)  # Strava's exports put spaces before the declaration.
    except BadFile:
        raise
    except expat.ExpatError as error:
        if not reader.elements:
            raise BadFile("This is not a GPX, TCX or FIT file.") from error
        if error.code in ENDED_EARLY:
            raise BadFile(CUT_SHORT) from error
        raise BadFile(f"This file's XML is damaged: {error}.") from error
    except (ValueError, LookupError) as error:
        raise BadFile(f"Line {parser.CurrentLineNumber} cannot be read: {error}.") from error
    return reader.activity


def _refuse_entities(*declaration: object) -> None:
    raise BadFile("This file declares XML entities, which GPX and TCX files never need.")


class _Reader:
    def __init__(self) -> None:
        self.activity = Activity()
        self.path = [""]
        self.text: list[str] = []
        self.point: dict[str, str] = {}
        self.elements = self.segment = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if not self.elements and name not in ("gpx", "TrainingCenterDatabase"):
            raise BadFile("This is not a GPX, TCX or FIT file.")
        self.elements += 1
        if self.elements > MAX_ELEMENTS or len(self.path) > MAX_DEPTH:
            raise BadFile("This file's XML is too large or too deeply nested.")
        self.path.append(name)
        self.text.clear()
        if name in ("trkpt", "Trackpoint"):
            self.point = attributes
        elif name in ("trkseg", "Activity"):
            self.segment += 1
            self.activity.describe(attributes.get("Sport", ""))
        elif name == "gpx":
            self.activity.made_by(attributes.get("creator", ""))

    def end(self, tag: str) -> None:
        name = self.path.pop()
        place, activity = (self.path[-1], name), self.activity
        if part := POINT_PARTS.get(place):
            self.point[part] = self._value()
        elif name in ("trkpt", "Trackpoint"):
            lat, lon, distance = (
                _number(self.point.get(key)) for key in ("lat", "lon", "distance")
            )
            activity.add(_time(self.point.get("time")), lat, lon, distance, self.segment)
        elif name == "rtept":
            activity.add(None, None, None)
        elif place == ("Lap", "DistanceMeters"):
            activity.add_total(_number(self._value()))
        elif place == ("trk", "type"):
            activity.describe(STRAVA_TYPES.get(self._value(), self._value()))
        elif place == ("trk", "name"):
            activity.name = activity.name or self._value()
        elif place in (("Creator", "Name"), ("Author", "Name")):
            activity.made_by(self._value())

    def _value(self) -> str:
        return "".join(self.text).strip()


def _number(text: str | None) -> float | None:
    return float(text) if text else None


def _time(text: str | None) -> float | None:
    if not text:
        return None
    moment = datetime.fromisoformat(text)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()  # Both formats prescribe UTC.
