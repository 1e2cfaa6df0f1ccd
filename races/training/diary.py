"""A member's races and workouts as one history, and what it adds up to."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from people.models import User
from races.board import standing_of
from races.core.sports import SPORTS
from races.core.workout import BEST_DISTANCES, same_activity
from races.models import Entry

WEEKS = 12
# A race counts as a best over a standard distance that it is this close to.
SAME_DISTANCE = 0.003
# A race's record ends at the line, so a workout of it counts instead unless it is much shorter.
WORKOUT_PREFERENCE = 1.2


@dataclass(slots=True)
class Effort:
    kind: str  # The name of its page: "race" or "workout".
    id: int
    name: str
    sport: str
    started_at: datetime
    ended_at: datetime
    distance_m: float
    time_s: float
    bests: dict[str, float] = field(default_factory=dict)
    note: str = ""
    counts: bool = True  # False if another record of the same activity counts instead.

    @property
    def path(self) -> str:
        return reverse(self.kind, args=[self.id])

    @property
    def sport_label(self) -> str:
        return SPORTS[self.sport].label

    @property
    def speed_mps(self) -> float:
        return self.distance_m / self.time_s if self.time_s else 0.0

    @property
    def span(self) -> tuple[float, float]:
        return self.started_at.timestamp(), self.ended_at.timestamp()


@dataclass(frozen=True)
class Best:
    label: str
    distance_m: int
    time_s: float
    effort: Effort


class Diary:
    """Speeds of different sports do not compare, so the figures are for one sport at a time."""

    def __init__(self, user: User, sport: str = "") -> None:
        everything = sorted(_workouts(user) + _races(user), key=lambda e: e.started_at)
        _count_once(everything)
        everything.reverse()
        self.sports = [name for name, _ in Counter(e.sport for e in everything).most_common()]
        self.sport = sport if sport in SPORTS else next(iter(self.sports), "running")
        self.history = everything
        self.efforts = [effort for effort in everything if effort.sport == self.sport]
        self.counted = [effort for effort in self.efforts if effort.counts]
        measured = [effort for effort in self.counted if effort.speed_mps]
        self.count = len(self.counted)
        self.distance_m = sum(effort.distance_m for effort in self.counted)
        self.time_s = sum(effort.time_s for effort in self.counted)
        self.speed_mps = self.distance_m / sum(e.time_s for e in measured) if measured else None
        self.fastest = max(measured, key=lambda effort: effort.speed_mps, default=None)
        self.slowest = min(measured, key=lambda effort: effort.speed_mps, default=None)

    @property
    def bests(self) -> list[Best]:
        bests = []
        for metres, label in BEST_DISTANCES.items():
            if efforts := [effort for effort in self.efforts if str(metres) in effort.bests]:
                best = min(efforts, key=lambda effort: effort.bests[str(metres)])
                bests.append(Best(label, metres, best.bests[str(metres)], best))
        return bests

    @property
    def weeks(self) -> dict[date, float]:
        """Metres in each of the last weeks, by the date of its Monday in the viewer's zone."""
        this_week = _monday(timezone.now())
        weeks = {this_week - timedelta(weeks=back): 0.0 for back in reversed(range(WEEKS))}
        for effort in self.counted:
            if (monday := _monday(effort.started_at)) in weeks:
                weeks[monday] += effort.distance_m
            elif monday < this_week:
                break
        return weeks


def _count_once(by_start: list[Effort]) -> None:
    """Of the records of one activity, only the fullest counts."""

    def fullness(effort: Effort) -> float:
        return effort.distance_m * (WORKOUT_PREFERENCE if effort.kind == "workout" else 1)

    under_way: list[Effort] = []
    for effort in by_start:
        under_way = [e for e in under_way if e.counts and e.ended_at > effort.started_at]
        rivals = [other for other in under_way if same_activity(effort.span, other.span)]
        effort.counts = all(fullness(effort) > fullness(rival) for rival in rivals)
        for rival in rivals:
            rival.counts = not effort.counts
        under_way.append(effort)


def _monday(moment: datetime) -> date:
    day = timezone.localdate(moment)
    return day - timedelta(days=day.weekday())


def _workouts(user: User) -> list[Effort]:
    columns = ("pk", "name", "sport", "started_at", "ended_at", "distance_m", "moving_s", "bests")
    rows = user.workouts.order_by("started_at").values_list(*columns)
    return [Effort("workout", *row) for row in rows]


def _races(user: User) -> list[Effort]:
    entries = Entry.objects.filter(user=user, distance_m__gt=0, race__cancelled=False)
    efforts: list[Effort] = []
    for entry in entries.select_related("race").defer("marks").order_by("started_at"):
        race, result = entry.race, standing_of(entry)
        if result.excluded:
            continue
        start, time_s = entry.started_at or race.starts_at, result.time_s or 0
        end = start + timedelta(seconds=time_s)
        effort = Effort(
            "race", race.pk, race.name, race.sport, start, end, result.distance_m, time_s
        )
        if not result.finished:
            effort.note = "Not finished" if race.is_over else "Under way"
        elif result.flag != Entry.Flag.PACE or result.ruling:
            near = [m for m in BEST_DISTANCES if abs(m / race.distance_m - 1) <= SAME_DISTANCE]
            effort.bests = {str(metres): time_s for metres in near}
        efforts.append(effort)
    return efforts
