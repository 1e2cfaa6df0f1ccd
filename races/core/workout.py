"""Sums up a recorded activity: distance, times, splits, best efforts and the route's shape."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import cos, radians
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from races.core.files import Activity
from races.core.geo import Point, degrees_east, metres
from races.core.odometer import Reading
from races.core.spikes import SpikeFilter
from races.core.sports import SPORTS

BEST_DISTANCES = {
    1000: "1 km",
    1609: "1 mile",
    5000: "5 km",
    10_000: "10 km",
    21_097: "Half marathon",
    42_195: "Marathon",
    100_000: "100 km",
}
PROFILE_SAMPLES = 1000
SHAPE_POINTS = 500
STOPPED_MPS = 0.3
PAUSE_S = 30.0

Readings = Sequence[Reading]


@dataclass(frozen=True)
class Summary:
    started: float
    distance_m: float
    elapsed_s: float
    moving_s: float
    profile: list[list[float]]  # [metres, moving seconds] at equal steps of distance.
    bests: dict[str, float]  # The least elapsed time over each of BEST_DISTANCES.
    shape: list[list[int]]  # Metres east and north of the start: a shape, not a place.


class Split(NamedTuple):
    end_m: float
    distance_m: float
    seconds: float


def summarise_activity(activity: Activity) -> Summary:
    """A workout is the member's own record, so the device's distance stands where it gives one."""
    readings, route = device_readings(activity), activity.points
    if route:
        by_gps, route = _gps_readings(activity)
        readings = readings or by_gps
    first, last = activity.samples[0].time, activity.samples[-1].time
    if not readings or not readings[-1][1]:
        total_m = activity.device_m or 0.0
        readings = [(s.time, total_m * (s.time - first) / (last - first)) for s in activity.samples]
    scale = activity.device_m / readings[-1][1] if activity.device_m else 1.0
    scaled = [(time, distance_m * scale) for time, distance_m in readings]
    return summarise([(first, 0.0), *scaled, (last, scaled[-1][1])], route, activity.sport)


def device_readings(activity: Activity) -> Readings:
    """The device's own running total, carried across the resets between laps or sports."""
    readings, total_m, previous_m = [], 0.0, 0.0
    for sample in activity.samples:
        if sample.device_m is None:
            continue
        restarted = sample.device_m < previous_m / 2
        if sample.device_m and (restarted or sample.device_m > previous_m):
            total_m += sample.device_m - (0 if restarted else previous_m)
            previous_m = sample.device_m
        readings.append((sample.time, total_m))
    return readings if total_m else []


def _gps_readings(activity: Activity) -> tuple[Readings, list[Point]]:
    """Point to point without spikes, and never across the gap between two segments."""
    readings, route, total_m = [], [], 0.0
    for _, samples in groupby(activity.samples, key=lambda sample: sample.segment):
        spikes = SpikeFilter(SPORTS[activity.sport or "other"].brisk_mps)
        points = {sample.time: sample.point for sample in samples if sample.point}
        steps = [step for point in points.values() for step in spikes.push(point)]
        previous = None
        for point, bridge_m in steps + spikes.unconfirmed():
            if previous:
                total_m += metres(previous, point) if bridge_m is None else bridge_m
            previous = point
            readings.append((point.time, total_m))
            route.append(point)
    return readings, route


def summarise(readings: Readings, route: Sequence[Point], sport: str | None) -> Summary:
    times, distances = np.array(readings, dtype=float).T
    seconds, steps = np.diff(times), np.diff(distances)
    total_m = float(distances[-1])
    moving = steps > STOPPED_MPS * seconds if total_m else seconds <= PAUSE_S
    moving_times = np.concatenate([[0.0], np.cumsum(seconds * moving)])
    grid = np.linspace(0, total_m, min(PROFILE_SAMPLES, int(total_m / 10)) + 2)
    profile = np.column_stack([grid, np.interp(grid, distances, moving_times)])
    profile[0, 1] = 0
    return Summary(
        started=float(times[0]),
        distance_m=round(total_m, 1),
        elapsed_s=round(float(times[-1] - times[0]), 1),
        moving_s=round(float(moving_times[-1]), 1),
        profile=profile.round(2).tolist() if total_m else [],
        bests=_bests(times, distances, sport or "other"),
        shape=_shape(route),
    )


def _bests(times: NDArray, distances: NDArray, sport: str) -> dict[str, float]:
    bests = {}
    for length_m in BEST_DISTANCES:
        starts, ends = distances + length_m <= distances[-1], distances >= length_m
        from_sample = np.interp(distances[starts] + length_m, distances, times) - times[starts]
        to_sample = times[ends] - np.interp(distances[ends] - length_m, distances, times)
        efforts = np.concatenate([from_sample, to_sample])
        believable = efforts[efforts >= length_m / SPORTS[sport].limit_mps(length_m)]
        if believable.size:
            bests[str(length_m)] = round(float(believable.min()), 1)
    return bests


def _shape(route: Sequence[Point]) -> list[list[int]]:
    if not route:
        return []
    start, metres_per_degree = route[0], 111_195
    kept = [*route[:: len(route) // SHAPE_POINTS + 1], route[-1]]
    squeeze = cos(radians(start.lat))
    return [
        [
            round(degrees_east(start.lon, point.lon) * squeeze * metres_per_degree),
            round((point.lat - start.lat) * metres_per_degree),
        ]
        for point in kept
    ]


def splits(profile: Sequence[Sequence[float]], every_m: float) -> list[Split]:
    """The moving time of each whole stretch, and of what is left over."""
    if not profile or not profile[-1][0]:
        return []
    distances, times = np.array(profile).T
    ends = np.append(np.arange(every_m, distances[-1] - every_m / 100, every_m), distances[-1])
    lengths = np.diff(ends, prepend=0)
    seconds = np.diff(np.interp(ends, distances, times), prepend=0)
    return [Split(*row) for row in np.column_stack([ends, lengths, seconds]).tolist()]


def same_activity(a: tuple[float, float], b: tuple[float, float]) -> bool:
    """Whether two (start, end) spans share most of the shorter: nobody does two things at once."""
    shared = min(a[1], b[1]) - max(a[0], b[0])
    return shared > min(a[1] - a[0], b[1] - b[0]) / 2
