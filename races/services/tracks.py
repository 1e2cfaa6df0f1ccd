"""Stores live points and keeps their tally, for races and for runs against the trainer."""

import time
from collections.abc import Iterable
from math import inf, isfinite

from common.bulk import insert_rows
from common.compiled import save_fields
from common.errors import TooLarge
from races.core.files.activity import MAX_POINTS
from races.core.geo import Point, is_position
from races.core.progress import Course, Tally
from races.models import Track, TrackPoint

CLOCK_SLACK_S = 120
CHECKPOINT_EVERY_S = 120
CHECKPOINTS_KEPT = 2
# Tracking apps run all day, and the way home is none of the race's business.
KEPT_AFTER_FINISH_S = 600


def append(track: Track, course: Course, points: Iterable[Point]) -> Tally:
    """The caller holds a lock that covers the track. The cost is that of the new points, unless
    one is older than the checkpoints."""
    tally = Tally.load(course, track.tally)
    rows = [(track.pk, *point) for point in _worth_keeping(tally, points)]
    columns = ", ".join(f'"{name}"' for name in Point._fields)
    inserted = insert_rows(
        TrackPoint, ["track", *Point._fields], rows, on_conflict="DO NOTHING", returning=columns
    )
    if not inserted:
        return tally
    track.point_count += len(inserted)
    if track.point_count > MAX_POINTS:
        raise TooLarge(f"A track may have {MAX_POINTS:,} points.")
    new = [Point(*map(float, row)) for row in inserted]
    earliest, changed = min(new).time, ["point_count", "tally"]
    if tally.latest is not None and earliest <= tally.latest:
        track.checkpoints = [saved for saved in track.checkpoints if saved["latest"] < earliest]
        tally = Tally.load(course, track.checkpoints[-1] if track.checkpoints else None)
        new = stored_points(track, after=tally.latest)
        changed.append("checkpoints")
    elif tally.latest is not None and tally.latest >= _last_checkpoint(track) + CHECKPOINT_EVERY_S:
        track.checkpoints = [*track.checkpoints, track.tally][-CHECKPOINTS_KEPT:]
        changed.append("checkpoints")
    tally.add(new)
    track.tally = tally.save()
    save_fields(track, changed)
    return tally


def stored_points(track: Track, after: float | None = None) -> list[Point]:
    rows = track.points.all() if after is None else track.points.filter(time__gt=after)
    return [Point(*row) for row in rows.order_by("time").values_list(*Point._fields)]


def _last_checkpoint(track: Track) -> float:
    return track.checkpoints[-1]["latest"] if track.checkpoints else -inf


def _worth_keeping(tally: Tally, points: Iterable[Point]) -> set[Point]:
    closes = min(tally.course.closes, time.time() + CLOCK_SLACK_S)
    if (watch := tally.stopwatch).finished:
        closes = min(closes, (watch.started or 0) + watch.marks[-1] + KEPT_AFTER_FINISH_S)
    return {
        point
        for point in points
        if tally.course.opens <= point.time <= closes
        and is_position(point.lat, point.lon)
        and isfinite(point.accuracy)
    }
