"""What the diary's and a workout's charts draw."""

from datetime import date
from typing import Any

from django.utils import dateformat

from races.core.charts import Axis, Tick, outline, polyline, round_step
from races.core.units import Units, clock
from races.core.workout import splits
from races.training.models import Workout

PACE_STRETCHES = 60
SHORTEST_STRETCH_M = 50


def weekly_chart(weeks: dict[date, float], units: Units) -> dict[str, Any]:
    y = Axis.around(0, max(max(weeks.values()) / units.unit_m, 5), upwards=True)
    width, bars, x_ticks = 100 / len(weeks), [], []
    for index, (monday, metres) in enumerate(weeks.items()):
        top, day = y.place(metres / units.unit_m), dateformat.format(monday, "j M")
        bars.append(
            {
                "x": f"{(index + 0.15) * width:.1f}%",
                "width": f"{0.7 * width:.1f}%",
                "y": f"{top}%",
                "height": f"{100 - top:.1f}%",
                "title": f"Week of {day}: {units.distance(metres)}",
            }
        )
        if index % 3 == 2:
            x_ticks.append(Tick(f"{(index + 0.5) * width:.1f}%", day))
    return {"bars": bars, "x_ticks": x_ticks, "y_ticks": y.ticks(lambda value: f"{value:g}")}


def pace_chart(workout: Workout, units: Units) -> dict[str, Any] | None:
    """Faster is higher, whether the member reads speed or pace."""
    every_m = max(workout.distance_m / PACE_STRETCHES, SHORTEST_STRETCH_M)
    parts = [part for part in splits(workout.profile, every_m) if part.seconds > 0]
    if len(parts) < 2:
        return None
    paces = [part.seconds * units.unit_m / part.distance_m for part in parts]
    values = paces if units.as_pace else [3600 / pace for pace in paces]
    span = workout.distance_m / units.unit_m
    x = Axis(0, span, round_step(span))
    low, high = 0.95 * min(values), 1.05 * max(values)
    y = Axis.around(low, high, upwards=not units.as_pace, clock=units.as_pace)
    along = [(part.end_m - part.distance_m / 2) / units.unit_m for part in parts]
    return {
        "x_ticks": x.ticks(lambda value: f"{value:g}"),
        "y_ticks": y.ticks(clock if units.as_pace else lambda value: f"{value:g}"),
        "line": polyline(x, y, zip(along, values, strict=True)),
    }


def route_drawing(workout: Workout) -> dict[str, Any] | None:
    if len(workout.shape) < 2:
        return None
    points = outline(workout.shape)
    return {"line": " ".join(f"{x},{y}" for x, y in points), "start": points[0]}
