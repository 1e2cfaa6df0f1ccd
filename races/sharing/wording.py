"""What a race post says: the six posts of the thesis's Table 5.1."""

from dataclasses import replace
from datetime import UTC, tzinfo
from zoneinfo import ZoneInfo

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import dateformat, timezone
from django.utils.text import Truncator

from common.core.text import one_line
from people.models import User
from races.board import Board, notes, standing_of
from races.core.units import Units, clock
from races.models import Entry, Race, Status
from races.preferences import units_of
from races.sharing.facts import Facts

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
