"""The geometry of the charts, in percent of the plot, with y growing downwards as in SVG."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import NamedTuple, Self

import numpy as np

from races.core.progress import MARKS

CLOCK_STEPS_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400)


class Tick(NamedTuple):
    at: str
    label: str


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    step: float
    upwards: bool = False

    @classmethod
    def around(cls, low: float, high: float, *, upwards: bool = False, clock: bool = False) -> Self:
        """An axis that covers the range and ends on round numbers."""
        step = round_step(high - low, clock=clock)
        first = floor(low / step) * step
        return cls(first, max(ceil(high / step) * step, first + step), step, upwards)

    def place(self, value: float) -> float:
        share = (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)
        return round(100 * (1 - share if self.upwards else share), 1)

    def ticks(self, label: Callable[[float], str]) -> list[Tick]:
        values = np.arange(self.low, self.high + self.step / 1000, self.step).tolist()
        return [Tick(f"{self.place(value)}%", label(value)) for value in values]


def round_step(span: float, *, clock: bool = False) -> float:
    """A step that cuts the span into at most five parts."""
    rough = span / 5 or 1
    if clock and rough <= CLOCK_STEPS_S[-1]:
        return next(step for step in CLOCK_STEPS_S if step >= rough)
    magnitude = 10.0 ** floor(log10(rough))
    return next(magnitude * factor for factor in (1, 2, 5, 10) if magnitude * factor >= rough)


def polyline(x: Axis, y: Axis, points: Iterable[Sequence[float]]) -> str:
    return " ".join(f"{x.place(across)},{y.place(down)}" for across, down in points)


def gaps_to_leader(field: Sequence[Sequence[float]]) -> np.ndarray:
    """Runners × marks: seconds behind whoever reached each mark first. NaN where not reached."""
    times = np.full((len(field), MARKS + 1), np.nan)
    times[:, 0] = 0
    for row, marks in zip(times, field, strict=True):
        row[1 : len(marks) + 1] = marks
    return times - np.fmin.reduce(times, axis=0)


def outline(shape: Sequence[Sequence[int]]) -> list[list[float]]:
    """A route centred in a 100 × 100 square, north up, keeping its proportions."""
    points = np.array(shape, dtype=float) * (1, -1)
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    return (50 + (points - centre) * 92 / max(np.ptp(points, axis=0).max(), 1)).round(1).tolist()
