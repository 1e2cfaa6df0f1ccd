"""Distances, speeds and times as people read and type them."""

import re
from dataclasses import dataclass

MILE_M = 1609.344
CLOCK = re.compile(r"(?:(\d{1,3}):)?(\d{1,3}):([0-5]\d(?:[.,]\d{1,3})?)")


@dataclass(frozen=True)
class Units:
    miles: bool = False
    as_pace: bool = False  # Off by default: the thesis found that pace confuses novices.

    @property
    def unit_m(self) -> float:
        return MILE_M if self.miles else 1000.0

    @property
    def name(self) -> str:
        return "mi" if self.miles else "km"

    @property
    def rate_name(self) -> str:
        return f"min/{self.name}" if self.as_pace else f"{self.name}/h"

    def distance(self, metres: float) -> str:
        """With fixed decimals, for columns and counters."""
        return f"{metres / self.unit_m:,.2f} {self.name}"

    def length(self, metres: float) -> str:
        """As a race is announced: 400 m, 5 km, 13.1 mi."""
        if metres < 1000 and not (self.miles and metres % 50):
            return f"{metres:.0f} m"
        return f"{f'{metres / self.unit_m:,.2f}'.rstrip('0').rstrip('.')} {self.name}"

    def speed(self, mps: float | None) -> str:
        return f"{mps * 3600 / self.unit_m:.1f} {self.name}/h" if mps else "–"

    def pace(self, mps: float | None) -> str:
        return f"{clock(self.unit_m / mps)} /{self.name}" if mps else "–"

    def rate(self, mps: float | None) -> str:
        """Speed or pace, whichever the member prefers."""
        return self.pace(mps) if self.as_pace else self.speed(mps)

    def write_rate(self, mps: float) -> str:
        return clock(self.unit_m / mps) if self.as_pace else f"{mps * 3600 / self.unit_m:.4g}"

    def read_rate(self, text: str) -> float:
        """Metres a second. A colon always means pace; a bare number is never taken for one."""
        if ":" in text:
            return self.unit_m / max(read_clock(text), 1)
        if self.as_pace:
            raise ValueError("Write the pace as minutes:seconds, such as 5:30.")
        try:
            return float(text.replace(",", ".")) * self.unit_m / 3600
        except ValueError:
            raise ValueError(f"Write the speed in {self.rate_name}, such as 10.5.") from None


def clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def read_clock(text: str) -> float:
    match = CLOCK.fullmatch(text.strip())
    if not match or (match[1] and int(match[2]) > 59):
        raise ValueError("Write the time as minutes:seconds or hours:minutes:seconds, like 24:30.")
    return int(match[1] or 0) * 3600 + int(match[2]) * 60 + float(match[3].replace(",", "."))
