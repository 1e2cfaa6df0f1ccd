"""What the GPX, TCX and FIT readers produce, and the limits that they share."""

from dataclasses import dataclass, field
from math import isfinite
from typing import NamedTuple

from races.core.geo import Point, is_position

MAX_FILE_BYTES = 25_000_000
MAX_UNPACKED_BYTES = 60_000_000
MAX_POINTS = 100_000
MAX_DISTANCE_M = 10_000_000
YEAR_1990, YEAR_2100 = 631_152_000, 4_102_444_800

CUT_SHORT = "This file is cut short. Export or download it again, and upload the whole file."

# Looked for in a file's own name for its sport, in this order.
SPORT_WORDS = {
    "wheelchair": ("wheelchair",),
    "running": ("run", "jog"),
    "cycling": ("cycl", "bik", "ride"),
    "walking": ("walk",),
    "hiking": ("hik",),
    "swimming": ("swim",),
    "rowing": ("row",),
    "paddling": ("paddl", "kayak", "canoe"),
    "skating": ("skat",),
    "skiing": ("cross_country_ski", "nordic"),
}
VIRTUAL_WORDS = ("virtual", "zwift", "rouvy")
INDOOR_WORDS = ("indoor", "treadmill", "spin")


class BadFile(ValueError):
    """Its message is written for the person who uploaded the file."""


class Sample(NamedTuple):
    time: float
    point: Point | None
    device_m: float | None  # The device's running total.
    segment: int


@dataclass
class Activity:
    name: str = ""
    sport: str | None = None
    samples: list[Sample] = field(default_factory=list)
    device_m: float | None = None
    untimed: int = 0
    indoor: bool = False
    virtual: bool = False

    @property
    def points(self) -> list[Point]:
        return [sample.point for sample in self.samples if sample.point]

    @property
    def warning(self) -> str:
        if not self.untimed:
            return ""
        total = self.untimed + len(self.samples)
        return (
            f"{self.untimed:,} of this file's {total:,} points have no time, "
            "so only the timed part counts."
        )

    def add(
        self,
        time: float | None,
        lat: float | None,
        lon: float | None,
        device_m: float | None = None,
        segment: int = 0,
    ) -> None:
        if len(self.samples) + self.untimed >= MAX_POINTS:
            raise BadFile(f"This file has more than {MAX_POINTS:,} points, which is the limit.")
        if time is None or not YEAR_1990 <= time <= YEAR_2100:
            self.untimed += 1
            return
        point = None
        if lat is not None and lon is not None and is_position(lat, lon):
            point = Point(time, lat, lon)
        self.samples.append(Sample(time, point, _distance(device_m), segment))

    def add_total(self, device_m: float | None) -> None:
        """Count a lap's or a session's distance, as the device states it."""
        if (distance_m := _distance(device_m)) is not None:
            self.device_m = (self.device_m or 0) + distance_m

    def describe(self, kind: str) -> None:
        """Learn what can be learnt from the file's name for the sport, such as `VirtualRide`."""
        kind = kind.lower()
        self.sport = self.sport or next(
            (sport for sport, words in SPORT_WORDS.items() if any(w in kind for w in words)), None
        )
        self.indoor |= any(word in kind for word in INDOOR_WORDS)
        self.made_by(kind)

    def made_by(self, maker: str) -> None:
        self.virtual |= any(word in maker.lower() for word in VIRTUAL_WORDS)


def _distance(value: float | None) -> float | None:
    return value if value is not None and isfinite(value) and 0 <= value <= MAX_DISTANCE_M else None
