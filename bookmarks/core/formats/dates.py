"""Times as exports spell them. A time with no zone is UTC."""

import re
from datetime import MINYEAR, UTC, datetime, timedelta

from dateutil import parser

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# Two leading numbers that could each be the day. With dots, the day always comes first.
DAY_OR_MONTH = re.compile(r"(\d{1,2})[/-](\d{1,2})[/-]\d{2,4}\b")

_NUMBER = re.compile(r"-?\d+(\.\d+)?(e\+?\d+)?", re.IGNORECASE)
_DOTTED = re.compile(r"\d{1,2}\. ?\d{1,2}\.")
_LOG_STYLE = re.compile(r"(?<=/\d{4}):")
_ZONES = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_ZONES |= {"CET": 1, "CEST": 2, "UTC": 0, "GMT": 0, "Z": 0}
_LONGEST = 64


def is_ambiguous(value: str) -> bool:
    date = DAY_OR_MONTH.match(value)
    return date is not None and int(date[1]) != int(date[2]) and max(map(int, date.groups())) <= 12


def parse_time(value: str, *, day_first: bool | None = None) -> datetime | None:
    """None for an empty or zero time, which means unknown; ValueError for an unreadable one."""
    if not value:
        return None
    if len(value) > _LONGEST:
        raise ValueError(value)
    try:
        if value.isdecimal():
            return _from_number(int(value))
        if _NUMBER.fullmatch(value):
            return _from_number(float(value))
        try:
            moment = datetime.fromisoformat(value)
        except ValueError:
            if day_first is None and is_ambiguous(value):
                raise
            moment = _from_words(value, day_first or bool(_DOTTED.match(value)))
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except ArithmeticError:
        raise ValueError(value) from None
    return moment if moment > EPOCH else None


def _from_number(number: float) -> datetime | None:
    if number <= 0:
        return None
    microseconds_each = 1_000_000 if number < 1e11 else 1_000 if number < 1e14 else 1
    return EPOCH + timedelta(microseconds=number * microseconds_each)


def _from_words(value: str, day_first: bool) -> datetime:
    moment = parser.parse(
        _LOG_STYLE.sub(" ", value),
        dayfirst=day_first and not value[:4].isdecimal(),
        default=datetime.min.replace(tzinfo=UTC),
        tzinfos=_zone_offset,
    )
    if moment.year == MINYEAR:
        raise ValueError(value)
    return moment


def _zone_offset(name: str | None, offset: int | None) -> int:
    if offset is not None:
        return offset
    if name and name not in _ZONES:
        raise ValueError(name)
    return _ZONES[name or "UTC"] * 3600
