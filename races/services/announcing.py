"""Tells runners that a race is about to start, and how it ended."""

from datetime import timedelta

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from people.notifications import notify, notify_each
from people.relationships import hidden_ids
from races.board import Board
from races.core.ranking import Standing
from races.core.units import clock
from races.models import PROVISIONAL_FOR, Race, Status, Track

WARNING = timedelta(minutes=15)
Announced = Race.Announced


def announce_due() -> None:
    now = timezone.now()
    due = (
        Q(announced=Announced.NOTHING, starts_at__lte=now + WARNING)
        | Q(announced=Announced.START, ends_at__lte=now)
        | Q(announced=Announced.RESULTS, ends_at__lte=now - PROVISIONAL_FOR)
    )
    for pk in list(Race.objects.filter(due).values_list("pk", flat=True)):
        with transaction.atomic():
            if race := Race.objects.select_for_update().filter(due, pk=pk).first():
                _announce(race)
    _forget_coordinates()


def _announce(race: Race) -> None:
    stage = Announced.RESULTS if race.ends_at <= timezone.now() else Announced.START
    stage = Announced.FINAL if race.is_final else stage
    Race.objects.filter(pk=race.pk).update(announced=stage)
    if race.cancelled:
        return
    board, path, hidden = Board(race), race.get_absolute_url(), set(hidden_ids(race.owner))
    rows = [row for row in board.rows if row.user_id not in hidden]
    if stage == Announced.START:
        state = "is about to start" if race.status == Status.FUTURE else "has started"
        key, text = f"{race.pk}:{race.starts_at.timestamp()}", f"{race.name} {state}."
        notify([row.user_id for row in rows], kind="race_start", key=key, text=text, path=path)
        return
    state = "Final" if stage == Announced.FINAL else "Provisional"
    heading, field = f"{state} results of {race.name}", len(board.ranked)
    texts = {row.user_id: f"{heading}: {_outcome(row, field)}." for row in rows}
    notify_each(texts, kind="race_result", key=f"{race.pk}:{state}", path=path)


def _outcome(row: Standing, field: int) -> str:
    if row.excluded:
        return "your result is not ranked"
    if not row.finished:
        return "you have no finish time"
    return f"you came {ordinal(row.position)} of {field} in {clock(row.time_s or 0)}"


def _forget_coordinates() -> None:
    """Final results need no points. One track at a time, so that no lock is held for long."""
    spent = Track.objects.filter(entry__race__announced=Announced.FINAL)
    for track in spent.only("pk")[:200]:
        track.delete()
