"""A runner's progress: one pure function of their points in device-time order.

`measure` is that function. `Tally` is the same fold held open, so that a live report costs only
its own points. Its size is bounded whatever the length of the track.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any, Self

from races.core.geo import Point
from races.core.odometer import Odometer, Reading
from races.core.spikes import SpikeFilter
from races.core.sports import SPORTS

MARKS = 40
WORST_ACCURACY_M = 50.0
SHORTFALL = 0.02
PACE_WINDOW_S = 60.0
BURST = 1.2  # How far one window may exceed the record pace, for descents and GPS error.


@dataclass(frozen=True)
class Course:
    sport: str
    distance_m: float
    opens: float = -inf
    closes: float = inf
    mass_start: bool = False  # The clock runs from `opens`, not from the first point.


@dataclass(frozen=True)
class Progress:
    distance_m: float = 0.0
    elapsed_s: float = 0.0  # At the finish, or else at the last point.
    started: float | None = None
    finished: bool = False
    # For a track that is just short: its time, should it turn out to have ended there.
    short_finish_s: float | None = None
    too_fast: bool = False
    marks: tuple[float, ...] = ()  # The time at each of MARKS equal parts of the distance.


@dataclass
class Stopwatch:
    """Turns distances at times into split times, a finish, and a verdict on the pace."""

    started: float | None = None
    elapsed_s: float = 0.0
    distance_m: float = 0.0
    moved_s: float = 0.0  # When the distance last grew.
    window_s: float = 0.0
    window_m: float = 0.0
    too_fast: bool = False
    marks: list[float] = field(default_factory=list)

    @property
    def finished(self) -> bool:
        return len(self.marks) == MARKS

    def push(self, course: Course, time: float, distance_m: float) -> None:
        if self.finished:
            return
        if self.started is None:
            self.started = course.opens if course.mass_start else time
        elapsed_s, gained_m = time - self.started, distance_m - self.distance_m
        while not self.finished:
            mark_m = course.distance_m * (len(self.marks) + 1) / MARKS
            if distance_m < mark_m:
                break
            share = (mark_m - self.distance_m) / gained_m
            self.marks.append(round(self.elapsed_s + share * (elapsed_s - self.elapsed_s), 2))
        if gained_m > 0:
            self.moved_s = elapsed_s
        self.elapsed_s, self.distance_m = elapsed_s, distance_m
        self._judge_window(course)

    def _judge_window(self, course: Course) -> None:
        seconds, covered_m = self.elapsed_s - self.window_s, self.distance_m - self.window_m
        if seconds >= PACE_WINDOW_S:
            limit_mps = BURST * SPORTS[course.sport].limit_mps(max(covered_m, 1000))
            self.too_fast |= covered_m > limit_mps * seconds
            self.window_s, self.window_m = self.elapsed_s, self.distance_m

    def read(self, course: Course) -> Progress:
        distance_m = min(self.distance_m, course.distance_m)
        elapsed_s = self.marks[-1] if self.finished else round(self.elapsed_s, 2)
        short_finish_s = None
        if not self.finished and distance_m >= (1 - SHORTFALL) * course.distance_m:
            projected_s = round(self.moved_s * course.distance_m / distance_m, 2)
            if (self.started or 0) + projected_s <= course.closes:
                short_finish_s = projected_s
        judged = self.finished or short_finish_s is not None or elapsed_s >= PACE_WINDOW_S
        beats_record = (
            judged and distance_m > SPORTS[course.sport].limit_mps(distance_m) * elapsed_s
        )
        return Progress(
            distance_m=round(distance_m, 1),
            elapsed_s=elapsed_s,
            started=self.started,
            finished=self.finished,
            short_finish_s=short_finish_s,
            too_fast=self.too_fast or beats_record,
            marks=tuple(self.marks),
        )


@dataclass
class Tally:
    course: Course
    spikes: SpikeFilter
    odometer: Odometer = field(default_factory=Odometer)
    stopwatch: Stopwatch = field(default_factory=Stopwatch)
    latest: float | None = None  # The time of the last point taken.

    @classmethod
    def load(cls, course: Course, saved: dict[str, Any] | None = None) -> Self:
        """Resume from what `save` returned, or start afresh."""
        if not saved:
            return cls(course, SpikeFilter(SPORTS[course.sport].brisk_mps))
        stopwatch = Stopwatch(**{**saved["stopwatch"], "marks": list(saved["stopwatch"]["marks"])})
        spikes, odometer = SpikeFilter.load(saved["spikes"]), Odometer.load(saved["odometer"])
        return cls(course, spikes, odometer, stopwatch, saved["latest"])

    def save(self) -> dict[str, Any]:
        """JSON-ready. Valid until the next `add`."""
        parts = {name: vars(getattr(self, name)) for name in ("spikes", "odometer", "stopwatch")}
        return {**parts, "latest": self.latest}

    def add(self, points: Iterable[Point]) -> list[Reading]:
        """Take points later than all before. Returns the readings now confirmed."""
        readings = []
        for point in sorted(points):
            repeated = self.latest is not None and point.time <= self.latest
            outside = not self.course.opens <= point.time <= self.course.closes
            if repeated or outside or point.accuracy > WORST_ACCURACY_M:
                continue
            self.latest = point.time
            for step in self.spikes.push(point):
                readings += self.odometer.push(step)
        for time, distance_m in readings:
            self.stopwatch.push(self.course, time, distance_m)
        return readings

    def unconfirmed(self) -> list[Reading]:
        """The readings of the last few points, which later ones may yet show to be a spike."""
        return self.odometer.peek(self.spikes.unconfirmed())

    def progress(self) -> Progress:
        stopwatch = replace(self.stopwatch, marks=list(self.stopwatch.marks))
        for time, distance_m in self.unconfirmed():
            stopwatch.push(self.course, time, distance_m)
        return stopwatch.read(self.course)


def measure(course: Course, points: Iterable[Point]) -> Progress:
    tally = Tally.load(course)
    tally.add(points)
    return tally.progress()


def measure_indoors(course: Course, readings: Iterable[Reading]) -> Progress:
    """Progress from a machine's own readings, where there is no GPS."""
    inside = [reading for reading in readings if course.opens <= reading[0] <= course.closes]
    stopwatch = Stopwatch()
    for time, distance_m in inside:
        stopwatch.push(course, time, distance_m - inside[0][1])
    return stopwatch.read(course)
