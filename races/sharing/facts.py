"""What a race post holds."""

import hashlib
from dataclasses import dataclass, replace
from typing import Any

from races.models import Status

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
