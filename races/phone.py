"""What the phone page shows and says. The page itself does no arithmetic."""

from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import timezone

from people.models import User
from races.board import board_of, hidden_runners, masked, notes, standing_of
from races.core.ranking import Standing
from races.core.units import Units, clock
from races.models import Entry, Status
from races.preferences import units_of

REPORT_EVERY_S, REPORT_EVERY_S_IN_A_CROWD = 1, 5


def race_reply(user: User, entry: Entry) -> dict[str, Any]:
    race, units, me = entry.race, units_of(user), standing_of(entry)
    board = board_of(race)
    position, *near = board.around(me)
    hidden = hidden_runners(user, race, board)
    ahead, behind = (row and masked(row, hidden) for row in near)
    place = f"{ordinal(position)} of {max(len(board.ranked), position)}"
    place = "Not ranked" if me.excluded else place
    gaps = [_gap(me, row, side, units) for row, side in ((ahead, "ahead"), (behind, "behind"))]
    topic, speech = _race_cue(entry, me, place, [spoken for _, spoken in gaps], units)
    leader = ahead and board.ranked[0]
    return {
        "now": timezone.now(),
        "position": None if me.excluded else position,
        "distance_m": me.distance_m,
        "time_s": me.time_s,
        "finished": me.finished,
        "over": race.is_over,
        "clock_started": race.starts_at if race.mass_start else entry.started_at,
        "report_every_s": REPORT_EVERY_S_IN_A_CROWD if board.is_large else REPORT_EVERY_S,
        "display": {
            "mood": "good" if me.finished else "",
            "text": {
                "headline": "Get ready" if race.status == Status.FUTURE else place,
                "state": ", ".join(["Finished"] * me.finished + notes(me)) or race.status.title(),
                "ahead": gaps[0][0],
                "behind": gaps[1][0],
                **figures(me.distance_m, race.distance_m, me.time_s, units),
            },
            "markers": {
                "me": round(100 * me.distance_m / race.distance_m, 1),
                "other": round(100 * (leader or me).distance_m / race.distance_m, 1),
            },
        },
        "cue": {"topic": topic, "text": speech, "urgent": topic in ("go", "finish", "over")},
    }


def figures(distance_m: float, goal_m: float, time_s: float | None, units: Units) -> dict[str, str]:
    return {
        "distance": units.distance(distance_m),
        "left": units.distance(goal_m - distance_m),
        "rate": units.rate(distance_m / time_s if time_s else None),
    }


def short_distance(metres: float, units: Units) -> tuple[str, str]:
    """As shown, and as spoken."""
    if metres >= units.unit_m:
        number = f"{metres / units.unit_m:.1f}"
        return f"{number} {units.name}", f"{number} {'miles' if units.miles else 'kilometres'}"
    if units.miles:
        return f"{metres / 0.9144:.0f} yd", f"{metres / 0.9144:.0f} yards"
    return f"{metres:.0f} m", f"{metres:.0f} metres"


def spoken_time(seconds: float) -> str:
    minutes, second = divmod(round(abs(seconds)), 60)
    parts = zip((*divmod(minutes, 60), second), ("hour", "minute", "second"), strict=True)
    return " ".join(f"{n} {word}{'s' * (n != 1)}" for n, word in parts if n) or "0 seconds"


def _gap(me: Standing, other: Standing | None, side: str, units: Units) -> tuple[str, str]:
    if other is None:
        return "", ""
    if other.finished and me.finished:
        return f"{other.name} · {clock(abs((other.time_s or 0) - (me.time_s or 0)))} {side}", ""
    if other.finished:
        return f"{other.name} · finished in {clock(other.time_s or 0)}", ""
    shown, spoken = short_distance(abs(other.distance_m - me.distance_m), units)
    return f"{other.name} · {shown} {side}", f"{other.name} is {spoken} {side}."


def _race_cue(
    entry: Entry, me: Standing, place: str, gaps: list[str], units: Units
) -> tuple[str, str]:
    """The page speaks when the topic changes."""
    if me.finished:
        return "finish", f"Finished in {spoken_time(me.time_s or 0)}. You are {place}."
    if entry.race.is_over:
        return "over", f"The race is {entry.race.status}."
    if entry.race.status == Status.FUTURE:
        wait_s = (entry.race.starts_at - timezone.now()).total_seconds()
        return "wait", f"The race starts in {spoken_time(wait_s)}."
    if not me.distance_m:
        return "go", "Go!"
    covered = short_distance(me.distance_m, units)[1]
    topic = f"{place}:{me.distance_m // units.unit_m}"
    return topic, " ".join(filter(None, [f"{covered}. You are {place}.", *gaps]))
