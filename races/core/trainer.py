"""The virtual trainer: a companion who runs each trait of a plan at exactly its speed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np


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
    distances = [0.0, *accumulate(trait.distance_m for trait in traits)]
    times = [0.0, *accumulate(trait.seconds for trait in traits)]
    trainer_m = float(np.interp(elapsed_s, times, distances))
    trainer_s = float(np.interp(distance_m, distances, times))
    trait = sum(distance_m >= end for end in distances[1:-1])
    return Lead(min(distance_m, distances[-1]) - trainer_m, trainer_s - elapsed_s, trainer_m, trait)
