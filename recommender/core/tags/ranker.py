"""Turns each candidate's signals into a score: a weighted sum plus one small hidden layer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from recommender.core.tags.default_weights import OWN_WEIGHTS, SITE_WEIGHTS

SIGNALS = (*OWN_WEIGHTS, *SITE_WEIGHTS)
FEWEST_EXAMPLES = 60
HIDDEN_UNITS = 48
EPOCHS = 12
BATCH = 32
LEARNING_RATE = 0.008
# Pulls what is learned back to zero, which is to say to the default weights.
DECAY = 0.2


class Example(NamedTuple):
    """The candidates for one bookmark, and what each is worth: 0 unless it was chosen."""

    signals: np.ndarray
    gains: np.ndarray


@dataclass(frozen=True)
class Ranker:
    weights: np.ndarray
    hidden: np.ndarray
    thresholds: np.ndarray
    outputs: np.ndarray

    def scores(self, signals: np.ndarray) -> np.ndarray:
        units = np.maximum(signals @ self.hidden + self.thresholds, 0)
        return signals @ self.weights + units @ self.outputs

    def to_json(self) -> dict[str, Any]:
        return {"signals": SIGNALS} | {name: array.tolist() for name, array in vars(self).items()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any] | None) -> "Ranker | None":
        """None for weights that were fitted to another set of signals."""
        if not stored or tuple(stored["signals"]) != SIGNALS:
            return None
        return cls(*(np.array(stored[name], np.float32) for name in cls.__dataclass_fields__))


DEFAULT_RANKER = Ranker(
    weights=np.array([*OWN_WEIGHTS.values(), *SITE_WEIGHTS.values()], np.float32),
    hidden=np.zeros((len(SIGNALS), 0), np.float32),
    thresholds=np.zeros(0, np.float32),
    outputs=np.zeros(0, np.float32),
)


def own_only(signals: np.ndarray) -> np.ndarray:
    """What a member's personal ranker sees."""
    return signals * (np.arange(len(SIGNALS)) < len(OWN_WEIGHTS))


def fit(examples: Sequence[Example], seed: int = 0) -> Ranker | None:
    """Learn a correction to the default weights, by Adam on the softmax loss of each list.

    None when there is too little to learn from.
    """
    examples = [example for example in examples if example.gains.any()]
    if len(examples) < FEWEST_EXAMPLES:
        return None
    everything = np.vstack([example.signals for example in examples])
    centre, spread = everything.mean(axis=0), everything.std(axis=0) + np.float32(0.05)
    random = np.random.default_rng(seed)
    mixing = random.normal(0, 0.5 / np.sqrt(len(SIGNALS)), (len(SIGNALS), HIDDEN_UNITS))
    # A signal that never varied teaches nothing, so it must keep its default weight alone.
    mixing[np.ptp(everything, axis=0) == 0] = 0
    start = np.zeros(len(SIGNALS)), mixing, *np.zeros((2, HIDDEN_UNITS))
    learned = [array.astype(np.float32) for array in start]
    batches = [
        batch
        for _ in range(EPOCHS)
        for batch in np.array_split(random.permutation(len(examples)), len(examples) // BATCH)
    ]
    means, squares = ([np.zeros_like(array) for array in learned] for _ in range(2))
    for step, batch in enumerate(batches, 1):
        slopes = _gradients(learned, [examples[i] for i in batch], centre, spread)
        rate = LEARNING_RATE * (1 - step / len(batches))
        for array, slope, mean, square in zip(learned, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            pace = np.sqrt(square / (1 - 0.99**step)) + 1e-4
            array -= rate * (mean / (1 - 0.9**step) / pace + DECAY * array)
    weights, hidden, thresholds, outputs = learned
    hidden = hidden / spread[:, None]
    return Ranker(
        DEFAULT_RANKER.weights + weights / spread, hidden, thresholds - centre @ hidden, outputs
    )


def _gradients(
    learned: Sequence[np.ndarray], batch: Sequence[Example], centre: np.ndarray, spread: np.ndarray
) -> list[np.ndarray]:
    weights, hidden, thresholds, outputs = learned
    signals = np.vstack([example.signals for example in batch])
    gains = np.concatenate([example.gains for example in batch])
    sizes = np.array([len(example.gains) for example in batch])
    starts = np.cumsum(sizes) - sizes
    scaled = (signals - centre) / spread
    units = np.maximum(scaled @ hidden + thresholds, 0)
    scores = signals @ DEFAULT_RANKER.weights + scaled @ weights + units @ outputs
    shares = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    shares *= np.repeat(np.add.reduceat(gains, starts) / np.add.reduceat(shares, starts), sizes)
    errors = (shares - gains) / len(batch)
    unit_errors = np.outer(errors, outputs) * (units > 0)
    return [errors @ scaled, scaled.T @ unit_errors, unit_errors.sum(axis=0), errors @ units]
