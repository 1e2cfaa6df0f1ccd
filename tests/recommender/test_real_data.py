"""The targets that are cheap enough to hold on every run. docs/evaluation.md has them all."""

import numpy as np
import pytest

from recommender.core.holdout import hide_posts
from recommender.evaluation import friends, pages
from recommender.evaluation.datasets import read_dataset
from recommender.evaluation.experiment import Run
from recommender.evaluation.implicit_peers import Peer
from recommender.evaluation.recall import HIDDEN_SHARE, recall

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def delicious(real_data):
    return read_dataset(real_data / "hetrec-delicious").community


@pytest.mark.parametrize(
    ("protocol", "peer", "target"),
    [("members", "Adamic–Adar", 1.05), ("newcomers", "Thesis rule", 3)],
)
def test_friends_beat_their_peer(delicious, protocol, peer, target):
    table = friends.ranking_table(delicious, protocol, Run(seeds=[0]))
    assert {method: ratio for method, *_, ratio in table.rows}[peer] >= target


def test_pages_beat_item_neighbours(delicious):
    models = pytest.importorskip("implicit.nearest_neighbours")
    holdout = hide_posts(delicious, HIDDEN_SHARE, np.random.default_rng(0))
    peer = Peer(models.BM25Recommender, {"K": 500}).recall(holdout)
    assert recall(holdout, pages.served(holdout)) >= 1.05 * peer > 0.2
