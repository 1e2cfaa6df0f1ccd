"""What the club's Page says about a race: only what a visitor can read on the race's page."""

from django.contrib.auth.models import AnonymousUser

from races.board import Board, hidden_runners, masked, notes
from races.core.ranking import Standing
from races.core.units import clock
from races.models import Race
from races.sharing.wording import race_facts

NAMED_FINISHERS = 10


def announcement(race: Race) -> str:
    facts = race_facts(race)
    figures = [*facts.figures, *([("Place", race.place)] if race.place else [])]
    lines = "\n".join(f"{label}: {value}" for label, value in figures)
    return "\n\n".join(filter(None, [facts.title, lines, race.description]))


def results(race: Race) -> str:
    board, figures = Board(race), dict(race_facts(race).figures)
    hidden = hidden_runners(AnonymousUser(), race, board)
    finishers = [row for row in board.ranked if row.finished]
    parts = [
        f"{'Final' if race.is_final else 'Provisional'} results: {race.name}\n"
        + " · ".join(figures[label] for label in ("Distance", "Sport", "Date")),
        "\n".join(_line(masked(row, hidden)) for row in finishers[:NAMED_FINISHERS]),
        f"{len(finishers):,} of {len(board.rows):,} finished.",
    ]
    return "\n\n".join(filter(None, parts))


def _line(row: Standing) -> str:
    return " · ".join([f"{row.position}. {row.name}", clock(row.time_s or 0), *notes(row)])
