"""Who is where: finishers by time, then everyone else by distance."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

IMPOSSIBLE_PACE = "pace"


@dataclass(slots=True)
class Standing:
    user_id: int
    username: str
    name: str
    distance_m: float
    time_s: float | None  # The result, or else the time of the latest point.
    finished: bool
    source: str
    flag: str
    ruling: str
    short_finish_s: float | None
    stopped: bool
    estimated: bool = False
    excluded: bool = False
    position: int | None = None

    @property
    def speed_mps(self) -> float | None:
        return self.distance_m / self.time_s if self.time_s and self.distance_m else None

    @property
    def order(self) -> tuple[int, float]:
        return (0, self.time_s or 0) if self.finished else (1, -self.distance_m)

    def settle(self, distance_m: float, *, over: bool, final: bool) -> None:
        """Apply the rules that depend on the clock."""
        if self.short_finish_s is not None and (self.stopped or over):
            self.finished = self.estimated = True
            self.distance_m, self.time_s = distance_m, self.short_finish_s
        unconfirmed = final and self.flag == IMPOSSIBLE_PACE and self.ruling != "accepted"
        self.excluded = unconfirmed or self.ruling == "rejected"


class Ranking:
    def __init__(self, standings: Iterable[Standing]) -> None:
        self.rows = sorted(standings, key=lambda row: (row.excluded, row.order, row.username))
        self.ranked = [row for row in self.rows if not row.excluded]
        self.by_user = {row.user_id: row for row in self.rows}
        self._orders = [row.order for row in self.ranked]
        for row in self.ranked:
            row.position = bisect_left(self._orders, row.order) + 1

    def around(self, me: Standing) -> tuple[int, Standing | None, Standing | None]:
        """My position, and who is ahead and behind. `me` may be newer than this ranking."""
        at = bisect_left(self._orders, me.order)
        before = [row for row in self.ranked[max(at - 2, 0) : at] if row.user_id != me.user_id]
        after = [row for row in self.ranked[at : at + 2] if row.user_id != me.user_id]
        old = self.by_user.get(me.user_id)
        counted_myself = bool(old and not old.excluded and old.order < me.order)
        return at + 1 - counted_myself, before[-1] if before else None, after[0] if after else None
