"""Orders a member's shortlist by weighing its signals.

A candidate's score is the signals times their shipped weights, plus a correction that a
one-layer network learns from the site's own public data. The correction is pulled towards zero
the less data there is, so a small site slides back to the shipped weights.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from recommender.core.sparse import inverse, row_sizes, top_per_row

FEWEST_LISTS = 50
HIDDEN_UNITS = 24
CAUTION = 15.0  # The weight decay, times the number of lists.
STEPS = 500
LISTS_PER_STEP = 64
LEARNING_RATE = 0.02


class Shortlist(NamedTuple):
    """Up to a fixed number of candidates for each member, padded where there are fewer."""

    columns: np.ndarray  # Members by slots: rows of the public users or pages.
    filled: np.ndarray

    @classmethod
    def of(cls, promise: csr_array, size: int) -> "Shortlist":
        best = top_per_row(promise, size)
        best.sort_indices()
        filled = np.arange(size) < row_sizes(best)[:, None]
        columns = np.zeros(filled.shape, np.int32)
        columns[filled] = best.indices
        return cls(columns, filled)

    def stack(self, signals: Mapping[str, np.ndarray], names: Sequence[str]) -> np.ndarray:
        """Members by slots by signals, zero in the padding."""
        stacked = np.empty((*self.filled.shape, len(names)), np.float32)
        for index, name in enumerate(names):
            stacked[:, :, index] = signals[name]
        stacked[~self.filled] = 0
        return stacked


class Examples(NamedTuple):
    signals: np.ndarray  # Lists by slots by signals.
    filled: np.ndarray
    credit: np.ndarray  # The share of a member's hidden items that each slot would recall.

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def useful(self) -> np.ndarray:
        """The lists that hold something hidden."""
        return self.credit.sum(axis=1) > 0

    def where(self, keep: np.ndarray) -> "Examples":
        return Examples(*(array[keep] for array in self))


@dataclass(frozen=True)
class Ranker:
    weights: Mapping[str, float]  # The shipped ones, by signal.
    learnt: Mapping[str, np.ndarray] = field(default_factory=dict)

    def scores(self, signals: np.ndarray) -> np.ndarray:
        scores = signals @ np.array(list(self.weights.values()), np.float32)
        if self.learnt:
            standard = (signals - self.learnt["mean"]) * self.learnt["scale"]
            scores += _correction(self.learnt, standard)[0]
        return scores

    def fitted(self, parts: Sequence[Examples]) -> "Ranker":
        """Minimises the softmax loss of each list, with Adam."""
        shipped = Ranker(self.weights)
        if sum(len(part.credit) for part in parts) < FEWEST_LISTS:
            return shipped
        signals, filled, credit = Examples.joined(parts)
        seen = signals[filled]
        mean = seen.mean(axis=0, dtype=np.float64).astype(np.float32)
        scale = inverse((seen - mean).std(axis=0) + 0.01)
        start = np.where(filled, shipped.scores(signals), np.float32(-np.inf))
        network = _descend((signals - mean) * scale, start, credit.astype(np.float32))
        return Ranker(self.weights, {"mean": mean, "scale": scale, **network})


def best_slots(scores: np.ndarray, filled: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each member, the filled slots from best to worst, and each one's share of belief."""
    # Rounded, so that equal candidates tie whatever order BLAS summed their signals in.
    scores = np.where(filled, np.round(scores, 4), -1e9)
    order = np.argsort(-scores, axis=1, kind="stable")
    shares = np.take_along_axis(softmax(scores, axis=1), order, axis=1)
    return [(order[row, :size], shares[row, :size]) for row, size in enumerate(filled.sum(axis=1))]


def relative(values: np.ndarray) -> np.ndarray:
    """Each value as a share of its row's largest."""
    return values * inverse(values.max(axis=1, keepdims=True, initial=0))


def _correction(
    network: Mapping[str, np.ndarray], signals: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    hidden = np.maximum(signals @ network["inner"] + network["bias"], 0)
    return signals @ network["direct"] + hidden @ network["outer"], hidden


def _descend(signals: np.ndarray, start: np.ndarray, credit: np.ndarray) -> dict[str, np.ndarray]:
    random = np.random.default_rng(0)
    lists, slots, width = signals.shape
    network = {
        "direct": np.zeros(width, np.float32),
        "inner": random.normal(0, width**-0.5, (width, HIDDEN_UNITS)).astype(np.float32),
        "bias": np.zeros(HIDDEN_UNITS, np.float32),
        "outer": np.zeros(HIDDEN_UNITS, np.float32),
    }
    momentum = {name: np.zeros_like(values) for name, values in network.items()}
    energy = {name: np.zeros_like(values) for name, values in network.items()}
    steps = min(STEPS, max(100, lists // 3))
    for step in range(1, steps + 1):
        chosen = random.integers(lists, size=LISTS_PER_STEP)
        inputs, wanted = signals[chosen].reshape(-1, width), credit[chosen]
        correction, hidden = _correction(network, inputs)
        belief = softmax(start[chosen] + correction.reshape(-1, slots), axis=1)
        error = ((belief * wanted.sum(axis=1, keepdims=True) - wanted) / wanted.sum()).ravel()
        hidden_error = np.outer(error, network["outer"]) * (hidden > 0)
        gradients = {
            "direct": error @ inputs,
            "inner": inputs.T @ hidden_error,
            "bias": hidden_error.sum(axis=0),
            "outer": error @ hidden,
        }
        rate = LEARNING_RATE * (1 - step / steps) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for name, gradient in gradients.items():
            gradient += CAUTION / lists * network[name]
            momentum[name] += 0.1 * (gradient - momentum[name])
            energy[name] += 0.01 * (gradient**2 - energy[name])
            network[name] -= rate * momentum[name] / (np.sqrt(energy[name]) + 1e-8)
    return network
