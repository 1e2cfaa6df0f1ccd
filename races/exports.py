"""A race as a calendar event, and its results as a spreadsheet."""

from collections.abc import Iterable, Iterator

from icalendar import Calendar, Event

from common.core.spreadsheet import csv_chunks
from races.board import notes
from races.core.ranking import Standing
from races.core.units import Units, clock
from races.models import Race


def calendar_file(race: Race, url: str, units: Units) -> bytes:
    event = Event()
    event.add("uid", url)
    event.add("url", url)
    event.add("dtstamp", race.updated_at)
    event.add("sequence", int((race.updated_at - race.created_at).total_seconds()))
    event.add("dtstart", race.starts_at)
    event.add("dtend", race.ends_at)
    event.add("summary", race.name)
    event.add("location", race.place)
    event.add("status", "CANCELLED" if race.cancelled else "CONFIRMED")
    facts = f"{race.get_sport_display()}, {units.length(race.distance_m)}."
    event.add("description", "\n\n".join(filter(None, [facts, race.description, url])))
    calendar = Calendar()
    calendar.add("prodid", "-//Tagtrail//Races//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return calendar.to_ical()


def results_csv(rows: Iterable[Standing], units: Units) -> Iterator[str]:
    header = ["position", "username", "name", "finished", "distance_m", "time_s", "time"]
    header += [f"speed_{units.name}_h", f"pace_per_{units.name}", "notes"]

    def cells(row: Standing) -> list[object]:
        speed, time_s = row.speed_mps, row.time_s
        return [
            (row.position or "") if row.distance_m else "",
            row.username,
            row.name,
            "yes" if row.finished else "no",
            row.distance_m,
            "" if time_s is None else time_s,
            "" if time_s is None else _with_hours(time_s),
            round(speed * 3600 / units.unit_m, 2) if speed else "",
            _with_hours(units.unit_m / speed) if speed else "",
            "; ".join(notes(row)),
        ]

    return csv_chunks(header, map(cells, rows))


def _with_hours(seconds: float) -> str:
    """A spreadsheet reads 24:30 as hours and minutes."""
    text = clock(seconds)
    return text if text.count(":") == 2 else f"0:{text:0>5}"
