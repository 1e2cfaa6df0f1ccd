"""The sports that can be raced, and the speeds that are believable in each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sport:
    label: str
    brisk_mps: float  # A step up to this speed is believed at once.
    record_mps: float  # A little above the best that anyone holds for a kilometre.

    def limit_mps(self, distance_m: float) -> float:
        """The fastest believable average over a distance, shaped like the running records."""
        fade = 0.17 if distance_m < 1000 else 0.07
        return self.record_mps * (1000 / max(distance_m, 100)) ** fade


SPORTS = {
    "running": Sport("Running", 7, 8),
    "cycling": Sport("Cycling", 18, 23),
    "walking": Sport("Walking", 4, 4.8),
    "hiking": Sport("Hiking", 4, 4.8),
    "swimming": Sport("Swimming", 2.5, 2.2),
    "rowing": Sport("Rowing", 6, 7),
    "paddling": Sport("Paddling", 6, 6.5),
    "skating": Sport("Skating", 13, 16),
    "skiing": Sport("Cross-country skiing", 12, 15),
    "wheelchair": Sport("Wheelchair racing", 10, 12),
    "other": Sport("Other", 18, 30),
}
