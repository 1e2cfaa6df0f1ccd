"""How a race evolved: the gap to the leader along the course.

A few runners get a line of their own and the rest a band, so the picture is as plain with three
hundred runners as with three.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from races.board import Board, masked
from races.core.charts import Axis, gaps_to_leader, polyline, round_step
from races.core.progress import MARKS
from races.core.ranking import Standing
from races.core.units import Units, clock
from races.models import Race

NAMED_RUNNERS = 5
BAND_PERCENTILES = (10, 50, 90)


@dataclass(frozen=True)
class Line:
    name: str
    colour: str
    points: str
    x: str
    y: str


def race_graphic(
    race: Race, board: Board, units: Units, *, viewer_id: int | None, hidden: frozenset[int]
) -> dict[str, Any] | None:
    gaps, band = board.once("gaps", lambda: _gaps(race, board))
    if not gaps:
        return None
    named = list(gaps)[: NAMED_RUNNERS if band.size else None]
    if viewer_id in gaps and viewer_id not in named:
        named.append(viewer_id)
    span = race.distance_m / units.unit_m
    # While the race is young, the part that has been run fills the picture.
    run = span * (max(len(gaps[pk]) for pk in named) - 1) / MARKS
    shown = min(span, Axis.around(0, run).high)
    x = Axis(0, shown, round_step(shown))
    widest = max(band.max(initial=5), *(gaps[pk].max() for pk in named))
    y = Axis.around(0, float(widest), clock=True)
    along = np.linspace(0, span, MARKS + 1).tolist()

    def line(row: Standing, colour: str) -> Line:
        points = list(zip(along, gaps[row.user_id].tolist(), strict=False))
        end_x, end_y = f"{x.place(points[-1][0])}%", f"{y.place(points[-1][1])}%"
        return Line(masked(row, hidden).name, colour, polyline(x, y, points), end_x, end_y)

    fast, middle, slow = (list(zip(along, edge, strict=False)) for edge in band.tolist())
    return {
        "x_ticks": x.ticks(lambda value: f"{value:g}"),
        "y_ticks": y.ticks(lambda value: f"+{clock(value)}" if value else "Lead"),
        "lines": [
            line(board.by_user[pk], "me" if pk == viewer_id else f"c{index}")
            for index, pk in enumerate(named)
        ],
        "band": polyline(x, y, fast + slow[::-1]),
        "median": polyline(x, y, middle),
    }


def field_dots(race: Race, board: Board) -> list[tuple[str, str]]:
    """Where everyone is now. Runners on one spot share a dot, which bounds their number."""
    spots = {
        (round(200 * row.distance_m / race.distance_m) / 2, 20 + row.user_id % 4 * 20)
        for row in board.ranked
    }
    return [(f"{x}%", f"{y}%") for x, y in sorted(spots)]


def _gaps(race: Race, board: Board) -> tuple[dict[int, np.ndarray], np.ndarray]:
    """Each runner's gaps as far as they have come, in rank order, and the band of the field."""
    marks = dict(race.entries.values_list("user", "marks"))
    runners = [row.user_id for row in board.ranked if marks.get(row.user_id)]
    band = np.empty((len(BAND_PERCENTILES), 0))
    if not runners:
        return {}, band
    table = gaps_to_leader([marks[pk] for pk in runners])
    if len(runners) > NAMED_RUNNERS + 1:
        # Further on only the fastest have passed, and the band would seem to close up.
        passed = np.isfinite(table).mean(axis=0) >= 0.8
        band = np.nanpercentile(table[:, passed], BAND_PERCENTILES, axis=0)
    return {pk: row[: len(marks[pk]) + 1] for pk, row in zip(runners, table, strict=True)}, band
