"""A race's ranking, shared for a moment between requests when the field is large."""

import time
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from dataclasses import replace
from threading import Lock, RLock
from typing import Any, TypeVar

from people.models import Viewer
from people.visibility import hidden_from_member, hidden_from_visitor
from races.core.ranking import Ranking, Standing
from races.models import Entry, Race

T = TypeVar("T")

LARGE_FIELD = 60
FRESH_FOR_S = 0.8
KEPT_S = 10
RESULT_FIELDS = (
    "distance_m",
    "time_s",
    "finished",
    "source",
    "flag",
    "ruling",
    "short_finish_s",
    "stopped",
)

_large_boards: dict[tuple[int, float], "Board"] = {}


class Board(Ranking):
    def __init__(self, race: Race) -> None:
        self.made = time.monotonic()
        self.replacing, self._deriving = Lock(), RLock()
        self._derived: dict[Hashable, Any] = {}
        rows = race.entries.values_list(
            "user", "user__username", "user__display_name", *RESULT_FIELDS
        )
        standings = [Standing(pk, login, name or login, *rest) for pk, login, name, *rest in rows]
        over, final = race.is_over, race.is_final
        for standing in standings:
            standing.settle(race.distance_m, over=over, final=final)
        super().__init__(standings)

    @property
    def is_large(self) -> bool:
        return len(self.rows) > LARGE_FIELD

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Work that depends only on this board and on `key` is done once for all spectators."""
        with self._deriving:
            if key not in self._derived:
                self._derived[key] = make()
            return self._derived[key]


def board_of(race: Race) -> Board:
    global _large_boards
    key, oldest = (race.pk, race.updated_at.timestamp()), time.monotonic() - FRESH_FOR_S
    board = _large_boards.get(key)
    if board and board.made > oldest:
        return board
    # One thread replaces a large board, and the others wait for it instead of doing the same.
    with board.replacing if board else nullcontext():
        if (board := _large_boards.get(key)) and board.made > oldest:
            return board
        board = Board(race)
        if board.is_large:
            recent = {k: kept for k, kept in _large_boards.items() if kept.made > oldest - KEPT_S}
            _large_boards = recent | {key: board}
        return board


def standing_of(entry: Entry) -> Standing:
    """One entry's result under the race's rules, without its name or position."""
    race = entry.race
    standing = Standing(entry.user_id, "", "", *(getattr(entry, name) for name in RESULT_FIELDS))
    standing.settle(race.distance_m, over=race.is_over, final=race.is_final)
    return standing


def hidden_runners(viewer: Viewer, race: Race, board: Board) -> frozenset[int]:
    """The organiser sees every name, as they must rule on every result."""
    if viewer.pk == race.owner_id:
        return frozenset()
    hidden = hidden_from_member.column(viewer.pk) if viewer.pk else hidden_from_visitor.column()
    return frozenset(pk for pk in hidden if pk in board.by_user)


def masked(row: Standing, hidden: frozenset[int]) -> Standing:
    """A blocked or suspended runner keeps their place, so that all see the same positions."""
    return replace(row, username="", name="Hidden member") if row.user_id in hidden else row


def notes(row: Standing) -> list[str]:
    """What a reader of the results should know about this one."""
    found = [Entry.Source.HAND.label] if row.source == Entry.Source.HAND else []
    if row.estimated:
        found.append("Just short")
    if row.flag:
        found.append(Entry.Flag(row.flag).label)
    if row.excluded:
        found.append("Not ranked")
    elif row.flag:
        found.append("Accepted" if row.ruling else "No ruling yet")
    return [str(note) for note in found]
