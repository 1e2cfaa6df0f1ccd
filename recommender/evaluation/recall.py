"""Recall@10, the measure of friend and page suggestions."""

from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np

from recommender.core.holdout import Holdout
from recommender.core.sparse import columns_of, largest

CUT_OFF = 10
HIDDEN_SHARE = 0.2
METRIC = f"Recall@{CUT_OFF}"

Lists = Iterable[Sequence[int] | np.ndarray]


def recall(holdout: Holdout, lists: Lists) -> float:
    """`lists` holds the rows suggested to each of the holdout's users, best first."""
    return fmean(
        np.isin(columns_of(holdout.hidden, user), suggested[:CUT_OFF]).mean()
        for user, suggested in zip(holdout.users, lists, strict=True)
    )


def best_of(scores: np.ndarray) -> list[np.ndarray]:
    """The columns of each row's highest positive scores."""
    best = largest(scores, CUT_OFF)
    return [columns_of(best, row) for row in range(len(scores))]
