"""The best known page recommenders, from the `implicit` library, tuned to the data."""

import warnings
from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from recommender.core.holdout import Holdout
from recommender.evaluation.recall import CUT_OFF, recall

NEIGHBOURS = (20, 100, 500)
MOST_FACTORS = 256


class Peer(NamedTuple):
    model: Callable[..., Any]
    settings: dict[str, float]

    def __str__(self) -> str:
        settings = ", ".join(f"{name}={value}" for name, value in self.settings.items())
        return f"implicit {self.model.__name__.removesuffix('Recommender')} ({settings})"

    def but(self, **settings: float) -> "Peer":
        return Peer(self.model, self.settings | settings)

    def recall(self, holdout: Holdout) -> float:
        saved = csr_matrix(holdout.known.user_pages, dtype=np.float64)
        with warnings.catch_warnings(action="ignore"), threadpool_limits(1, "blas"):
            model = self.model(**self.settings)
            model.fit(saved, show_progress=False)
            users = holdout.users
            pages, _ = model.recommend(users, saved[users], N=min(CUT_OFF, saved.shape[1]))
        return recall(holdout, pages)


def tuned(holdout: Holdout, progress: Callable[[str], None]) -> dict[str, tuple[Peer, float]]:
    """The best neighbour model and the best ALS, with their recall.

    They are tuned on the very pages that they have to find, which favours them.
    """
    from implicit import als, nearest_neighbours

    tried: dict[str, tuple[Peer, float]] = {}

    def best(peers: list[Peer]) -> Peer:
        for peer in peers:
            if str(peer) not in tried:
                progress(f"Tuning {peer}")
                tried[str(peer)] = peer, peer.recall(holdout)
        return max(peers, key=lambda peer: tried[str(peer)][1])

    def ALS(**settings: float) -> Any:
        return als.AlternatingLeastSquares(**settings, random_state=0, use_gpu=False)

    plain = nearest_neighbours.CosineRecommender, nearest_neighbours.TFIDFRecommender
    neighbours = [Peer(model, {"K": count}) for model, count in product(plain, NEIGHBOURS)]
    neighbours += [
        Peer(nearest_neighbours.BM25Recommender, {"K": count, "K1": saturation, "B": length})
        for count, (saturation, length) in product(
            NEIGHBOURS, [(1.2, 0.75), (1.2, 0.3), (100, 0.8)]
        )
    ]
    factored = Peer(ALS, {"factors": 32})
    factored = best(
        [
            factored.but(alpha=alpha, regularization=regularization)
            for alpha, regularization in product((3, 10, 40), (0.1, 10, 50))
        ]
    )
    factored = best([factored, factored.but(factors=16)])
    while (factors := factored.settings["factors"]) < MOST_FACTORS:
        if best([factored, larger := factored.but(factors=2 * factors)]) is not larger:
            break
        factored = larger
    return {str(peer): tried[str(peer)] for peer in (best(neighbours), factored)}
