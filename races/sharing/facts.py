"""What a race post says: the six posts of the thesis's Table 5.1."""

import hashlib
from dataclasses import dataclass, replace
from datetime import UTC, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import dateformat, timezone
from django.utils.text import Truncator

from common.cards import artwork
from common.cards.drawing import Card
from common.core.text import one_line
from people.models import User
from races.board import Board, standing_of
from races.core.units import Units, clock
from races.exports import notes
from races.models import Entry, Race, Status
from races.preferences import units_of

MAX_DESCRIPTION = 300

ONLOOKER: dict[str, str] = {
    Status.FUTURE: "This race is coming up",
    Status.ONGOING: "This race is under way",
    Status.FINISHED: "This race is finished",
    Status.CANCELLED: "This race is cancelled",
}
PARTICIPANT: dict[str, str] = {
    Status.FUTURE: "I’ll take part in this race",
    Status.ONGOING: "I’m taking part in this race",
    Status.FINISHED: "I took part in this race",
}
FINISHER = "I just finished this race"
LOOKS: dict[str, tuple[str, artwork.Palette]] = {
    Status.FUTURE: ("Coming up", artwork.PAPER),
    Status.ONGOING: ("Live", artwork.EMBER),
    Status.FINISHED: ("Finished", artwork.NIGHT),
    Status.CANCELLED: ("Cancelled", artwork.PAPER),
}

Figures = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Facts:
    """Already in words, so that no later change of race, units or zone alters a stored post."""

    status: str
    headline: str
    race_name: str
    race_description: str
    figures: Figures
    medal: str
    medal_caption: str
    runner: str = ""
    position: str = ""
    notes: tuple[str, ...] = ()
    progress: float = 1

    @classmethod
    def thaw(cls, frozen: dict[str, Any]) -> "Facts":
        figures = tuple((label, value) for label, value in frozen["figures"])
        return replace(cls(**frozen), figures=figures, notes=tuple(frozen["notes"]))

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()

    @property
    def is_participant(self) -> bool:
        return bool(self.runner)

    @property
    def all_figures(self) -> Figures:
        label = "Final position" if self.status == Status.FINISHED else "Temporary position"
        return ((label, self.position), *self.figures) if self.position else self.figures

    @property
    def title(self) -> str:
        return f"{self.headline}: {self.race_name}"

    @property
    def description(self) -> str:
        figures = [f"{label}: {value}" for label, value in self.all_figures]
        return " · ".join(filter(None, [*figures, *self.notes, self.race_description]))

    @property
    def card(self) -> Card:
        badge, palette = LOOKS[self.status]
        return Card(
            palette=palette,
            badge=" · ".join([badge, *self.notes]),
            lead=self.headline,
            title=self.race_name,
            byline=self.runner,
            detail=self.race_description,
            medal=self.medal,
            medal_caption=self.medal_caption,
            figures=self.figures,
            progress=self.progress,
        )


def race_facts(race: Race, units: Units | None = None, zone: tzinfo = UTC) -> Facts:
    """The post of someone who does not take part. By default it is the same for every viewer."""
    length, start = (units or Units()).length(race.distance_m), race.starts_at.astimezone(zone)
    number, unit = length.split()
    status = race.status
    return Facts(
        status=str(status),
        headline=ONLOOKER[status],
        race_name=race.name,
        race_description=Truncator(one_line(race.description)).chars(MAX_DESCRIPTION),
        figures=(
            ("Distance", length),
            ("Date", dateformat.format(start, "j M Y")),
            ("Start" if race.mass_start else "Opens", dateformat.format(start, "H:i T")),
            ("Sport", race.get_sport_display()),
        ),
        medal=number,
        medal_caption=unit,
    )


def member_facts(user: User, race: Race) -> Facts:
    """The post that this member would share now, in their units and zone."""
    units = units_of(user)
    zone = ZoneInfo(user.time_zone) if user.time_zone else timezone.get_current_timezone()
    facts = race_facts(race, units, zone)
    if not (entry := race.entries.filter(user=user).first()):
        return facts
    facts = replace(facts, headline=PARTICIPANT[facts.status], runner=user.name)
    if facts.status != Status.FUTURE and standing_of(entry).distance_m:
        return _with_result(facts, entry, units, zone)
    if facts.status == Status.FINISHED:
        return replace(facts, headline="I entered this race", notes=("Did not start",))
    return facts


def _with_result(facts: Facts, entry: Entry, units: Units, zone: tzinfo) -> Facts:
    race, board = entry.race, Board(entry.race)
    row, length = board.by_user[entry.user_id], units.length(race.distance_m)
    remarks = notes(row)
    if facts.status == Status.FINISHED:
        remarks += [] if row.finished else ["Did not finish"]
        remarks += [] if race.is_final else ["Provisional"]
    if row.position:
        place, field = ordinal(row.position), f"of {len(board.ranked):,}"
        facts = replace(facts, medal=str(place), medal_caption=field, position=f"{place} {field}")
    day = (entry.started_at or race.starts_at).astimezone(zone)
    return replace(
        facts,
        headline=FINISHER if row.finished else facts.headline,
        race_description="",
        figures=(
            ("Distance", length if row.finished else f"{units.length(row.distance_m)} of {length}"),
            ("Time", clock(row.time_s or 0)),
            ("Average speed", units.speed(row.speed_mps)),
            ("Average pace", units.pace(row.speed_mps)),
            ("Sport", race.get_sport_display()),
            ("Date", dateformat.format(day, "j M Y")),
        ),
        notes=tuple(remarks),
        progress=round(min(row.distance_m / race.distance_m, 1), 3),
    )
