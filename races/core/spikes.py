"""Takes GPS spikes out of a stream of points.

Speed alone cannot tell a spike from a car: one must be dropped, and the other measured so that
it can be flagged. So a point that comes too fast is held until later points show which it was.
"""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple, Self

from races.core.geo import Point, metres

NOISE_M = 12.0
PACE_MEMORY_S = 15.0
HOLD_S = 30.0
FEWEST_HELD = 3
MOST_HELD = 60
FASTEST_VEHICLE_MPS = 100.0


class Step(NamedTuple):
    point: Point
    # Set when the position jumped for good: the metres to count instead of the jump.
    bridge_m: float | None = None


@dataclass
class SpikeFilter:
    brisk_mps: float
    pace_mps: float | None = None
    passed: Point | None = None  # The last point given out.
    pending: Point | None = None  # Believable so far; the next point confirms it.
    held: list[Point] = field(default_factory=list)

    @classmethod
    def load(cls, saved: dict[str, Any]) -> Self:
        passed, pending = (saved[name] and Point(*saved[name]) for name in ("passed", "pending"))
        held = [Point(*point) for point in saved["held"]]
        return cls(saved["brisk_mps"], saved["pace_mps"], passed, pending, held)

    def push(self, point: Point) -> list[Step]:
        """Take the next point in time, and give out the points that it confirms."""
        last = self.pending or self.passed
        if last is None or (self._reaches(last, point) and not self._follows_held(last, point)):
            self.held.clear()
            return self._accept(point)
        self.held.append(point)
        waited = point.time - self.held[0].time >= HOLD_S or len(self.held) >= MOST_HELD
        return self._believe_held() if waited and len(self.held) >= FEWEST_HELD else []

    def unconfirmed(self) -> list[Step]:
        """The steps that would follow if the track ended here. Changes nothing."""
        rest = replace(self, held=list(self.held))
        steps = rest._believe_held() if len(rest.held) >= FEWEST_HELD else []
        return steps + rest._pass_pending()

    def _reaches(self, a: Point, b: Point) -> bool:
        speed = max(self.brisk_mps, 2 * (self.pace_mps or 0))
        return metres(a, b) <= speed * (b.time - a.time) + NOISE_M

    def _follows_held(self, last: Point, point: Point) -> bool:
        """Given time, a shifted track comes within reach; the shift is still not distance run."""
        if not self.held or not self._reaches(self.held[-1], point):
            return False

        def surprise(start: Point) -> float:
            return abs(metres(start, point) - (self.pace_mps or 0) * (point.time - start.time))

        established = len(self.held) >= FEWEST_HELD
        return surprise(self.held[-1]) < surprise(last) + NOISE_M * established

    def _accept(self, point: Point) -> list[Step]:
        steps = [] if self._is_detour(point) else self._pass_pending()
        self.pending = point
        return steps

    def _is_detour(self, after: Point) -> bool:
        """A real turn is taken at the runner's pace; a small spike is out and back much faster."""
        if self.passed is None or self.pending is None or self.pace_mps is None:
            return False
        path = metres(self.passed, self.pending) + metres(self.pending, after)
        direct = metres(self.passed, after)
        too_fast = path > (1.5 * self.pace_mps + 1) * (after.time - self.passed.time)
        return too_fast and path > 1.3 * direct + NOISE_M

    def _pass_pending(self) -> list[Step]:
        point, self.pending = self.pending, None
        if point is None:
            return []
        if self.passed is not None:
            seconds = point.time - self.passed.time
            speed = metres(self.passed, point) / seconds
            known = speed if self.pace_mps is None else self.pace_mps
            self.pace_mps = known + (speed - known) * seconds / (seconds + PACE_MEMORY_S)
        self.passed = point
        return [Step(point)]

    def _believe_held(self) -> list[Step]:
        """The track has not come back: either it moves that fast, or its position shifted."""
        held = self.held
        lengths = [metres(a, b) for a, b in pairwise(held)]
        speed = median(metres(a, b) / (b.time - a.time) for a, b in pairwise(held))
        scattered = metres(held[0], held[-1]) < sum(lengths) / 2 or speed > FASTEST_VEHICLE_MPS
        if speed > self.brisk_mps and scattered:
            del held[: len(held) // 2]
            return []
        bridge_mps = speed if self.pace_mps is None else min(speed, self.pace_mps)
        self.pace_mps, self.held = speed, []
        steps = self._join(held[0], bridge_mps)
        for point in held[1:]:
            steps += self.push(point)
        return steps

    def _join(self, first: Point, bridge_mps: float) -> list[Step]:
        if self.pending and self._reaches(self.pending, first):
            return self._accept(first)
        if self.passed and self._reaches(self.passed, first):
            self.pending = first  # The odd one out was the point before, as after a tunnel.
            return []
        steps = self._pass_pending()
        seconds = first.time - self.passed.time if self.passed else 0
        self.passed = first
        return [*steps, Step(first, bridge_mps * seconds)]
