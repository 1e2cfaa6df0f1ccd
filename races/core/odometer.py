"""Adds up distance so that GPS wander counts for nothing.

Points that come close together in time are averaged. Distance is then banked in legs. A leg ends
when the runner gets clear of where it began, which wander does not do, and a leg that lasts too
long means that the runner is standing. The more a track zigzags, the further away "clear" is.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any, Self

from races.core.geo import Point, degrees_east, metres
from races.core.spikes import Step

AVERAGE_S = 3.5
MOST_AVERAGED = 20
LEG_M = 25.0
STANDING_S = 60.0
SLOWEST_MPS = 0.4
CORNER_M = 0.7
FIRST_LEG_M = 35.0
NOISY_LEG_M = 60.0
ZIGZAGS_TO_CLEAR = 5
FEWEST_ZIGZAGS, MOST_ZIGZAGS = 4, 12

Reading = tuple[float, float]  # A time, and the metres covered by then.


@dataclass
class Odometer:
    distance_m: float = 0.0  # Never falls.
    banked_m: float = 0.0
    pace_mps: float = 0.0  # Of the last leg; 0 while standing.
    leg: list[Point] = field(default_factory=list)
    recent: list[Point] = field(default_factory=list)  # Waiting to be averaged.
    trail: list[Point] = field(default_factory=list)  # The last two averages.
    zigzags_m: list[float] = field(default_factory=list)  # The detour through each of the latest.

    @classmethod
    def load(cls, saved: dict[str, Any]) -> Self:
        lists = ("leg", "recent", "trail")
        return cls(**{**saved, **{name: [Point(*row) for row in saved[name]] for name in lists}})

    def push(self, step: Step) -> list[Reading]:
        """Take the next step, and return the readings that it settles."""
        point = step.point
        if not self.leg or step.bridge_m is not None:
            readings = self._drain()
            self.trail = [point]
            standing = self.distance_m and not self.pace_mps
            self._bank(self.distance_m + (0 if standing else step.bridge_m or 0), point)
            return [*readings, (point.time, self.distance_m)]
        readings = []
        if self.recent and point.time - self.recent[0].time > AVERAGE_S:
            readings, self.recent = [self._advance(_average(self.recent))], []
        if len(self.recent) < MOST_AVERAGED:
            self.recent.append(point)
        return readings

    def peek(self, steps: Sequence[Step]) -> list[Reading]:
        """The readings that would follow if the track ended with these steps. Changes nothing."""
        rest = replace(self, leg=list(self.leg), recent=list(self.recent))
        return [reading for step in steps for reading in rest.push(step)] + rest._drain()

    def _drain(self) -> list[Reading]:
        last, self.recent = self.recent[-1:], []
        return [self._advance(point) for point in last]

    def _advance(self, point: Point) -> Reading:
        start = self.leg[0]
        seconds, direct = point.time - start.time, metres(start, point)
        self._note_zigzag(point)
        if direct >= max(LEG_M, start.accuracy + point.accuracy, self._wander_m(point)):
            length = self._leg_length(point, direct)
            self.pace_mps = length / seconds
            self._bank(self.banked_m + length, point)
        elif seconds >= STANDING_S:
            self.pace_mps = 0.0
            self._bank(self.distance_m, _average([*self.leg, point])._replace(time=point.time))
        else:
            self.leg.append(point)
            if self.pace_mps and direct >= max(SLOWEST_MPS, self.pace_mps / 2) * seconds:
                self.distance_m = max(self.distance_m, self.banked_m + direct)
        return point.time, self.distance_m

    def _note_zigzag(self, point: Point) -> None:
        if len(self.trail) == 2:
            before, last = self.trail
            detour = metres(before, last) + metres(last, point) - metres(before, point)
            self.zigzags_m = [*self.zigzags_m, round(detour, 1)][-MOST_ZIGZAGS:]
        self.trail = [*self.trail[-1:], point]

    def _wander_m(self, point: Point) -> float:
        """How far noise may reach, for devices that report no accuracy or too good a one."""
        seen_m = min(ZIGZAGS_TO_CLEAR * fmean(self.zigzags_m or [0]), NOISY_LEG_M)
        too_early = not self.distance_m and len(self.zigzags_m) < FEWEST_ZIGZAGS
        return max(seen_m, FIRST_LEG_M) if too_early and not point.accuracy else seen_m

    def _bank(self, total_m: float, start: Point) -> None:
        self.banked_m, self.leg = total_m, [start]
        self.distance_m = max(self.distance_m, total_m)

    def _leg_length(self, end: Point, direct: float) -> float:
        """A straight line, or two if the runner took a corner or turned back without stopping."""
        start = self.leg[0]
        bent = max(metres(start, corner) + metres(corner, end) for corner in self.leg)
        speed = bent / (end.time - start.time)
        kept_pace = 0.6 * self.pace_mps <= speed <= 1.2 * self.pace_mps
        return bent if kept_pace and bent - direct >= CORNER_M else direct


def _average(points: Sequence[Point]) -> Point:
    first = points[0]
    times, lats, lons, accuracies = zip(*points, strict=True)
    east = fmean([degrees_east(first.lon, lon) for lon in lons])
    return Point(fmean(times), fmean(lats), first.lon + east, fmean(accuracies))
