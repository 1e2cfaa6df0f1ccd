"""The virtual trainer: a companion who runs each trait of a plan at exactly its speed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Trait(NamedTuple):
    distance_m: float
    speed_mps: float

    @property
    def seconds(self) -> float:
        return self.distance_m / self.speed_mps


@dataclass(frozen=True)
class Lead:
    """Positive when the runner is ahead of the trainer."""

    metres: float
    seconds: float
    trainer_m: float
    trait: int  # The index of the trait that the runner is in.


def lead(traits: Sequence[Trait], distance_m: float, elapsed_s: float) -> Lead:
    total_m = trainer_m = trainer_s = total_s = 0.0
    passed = 0
    for trait in traits:
        trainer_m += trait.distance_m * _share(elapsed_s - total_s, trait.seconds)
        trainer_s += trait.seconds * _share(distance_m - total_m, trait.distance_m)
        total_m, total_s = total_m + trait.distance_m, total_s + trait.seconds
        passed += distance_m >= total_m
    metres = min(distance_m, total_m) - trainer_m
    return Lead(metres, trainer_s - elapsed_s, trainer_m, min(passed, len(traits) - 1))


def _share(part: float, whole: float) -> float:
    return min(max(part / whole, 0), 1)
