"""The tag graph and its clusters, against slow and literal versions of each."""

import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score

from recommender.core import products
from recommender.core.community import Community, Post
from recommender.core.tags import graph
from recommender.core.tags.atc import atc_clusters
from recommender.core.tags.markov import markov_clusters
from recommender.core.tags.public_tags import Clustering
from recommender.core.tags.related import related_in_public
from recommender.core.tags.simulation import Study, quality, topic_of
from recommender.evaluation import reference_mcl

FIGURE_4_2 = {
    "soccer": [3, 3, 2, 0, 0],
    "goal": [1, 3, 2, 2, 0],
    "shot": [0, 0, 0, 2, 2],
    "arrow": [0, 0, 0, 0, 2],
    "arc": [0, 0, 0, 0, 2],
}
ARCHERY = 4


def figure_4_2(clicks=()):
    posts = [
        Post(user, page, [tag for tag, row in FIGURE_4_2.items() if row[page] > user])
        for user in range(3)
        for page in range(5)
    ]
    return Clustering(Community.of(posts), clicks)


def cosine(clustering, one, other):
    return clustering.graph.trusted[clustering.names.row(one), clustering.names.row(other)]


def cluster_of(clustering, tag):
    own = clustering.clusters[clustering.names.row(tag)]
    return {name for name, cluster, *_ in clustering if cluster == own}


def test_figure_4_2_gives_the_cosines_and_clusters_of_the_thesis():
    clustering = figure_4_2()
    assert cosine(clustering, "soccer", "goal") == pytest.approx(0.804, abs=5e-4)
    assert cluster_of(clustering, "soccer") == {"soccer", "goal"}
    assert cluster_of(clustering, "shot") == {"shot", "arrow", "arc"}


def test_a_click_on_archery_takes_its_cell_from_two_to_three():
    assert cosine(figure_4_2(), "shot", "arrow") == pytest.approx(2 / math.sqrt(8))
    clicked = figure_4_2([(7, "shot", ARCHERY, 1)])
    assert cosine(clicked, "shot", "arrow") == pytest.approx(3 / math.sqrt(13))


def test_a_click_makes_no_cell():
    clicked = figure_4_2([(7, "soccer", ARCHERY, 1), (7, "unknown", 0, 1), (7, "goal", 99, 1)])
    assert (clicked.graph.trusted != figure_4_2().graph.trusted).nnz == 0


def literal_graph(posts):
    triples = [(post.user, tag, post.page) for post in posts for tag in post.tags]
    tags = sorted({tag for _, tag, _ in triples})
    cells = Counter((tag, page) for _, tag, page in triples)
    rows, accounts = {}, {}
    for tag in tags:
        uses = Counter(user for user, name, _ in triples if name == tag)
        runner_up = sorted([0, *uses.values()])[-2]
        allowance = max(runner_up, graph.FREE_ASSIGNMENTS)
        rows[tag], accounts[tag] = Counter(), len(uses)
        for user, name, page in triples:
            if name == tag:
                rows[tag][page] += min(1, allowance / uses[user])
    trusted, offered = np.zeros((2, len(tags), len(tags)))
    for (i, a), (j, b) in itertools.permutations(enumerate(tags), 2):
        shared = rows[a].keys() & rows[b].keys()
        value = sum(rows[a][page] * rows[b][page] for page in shared)
        value /= math.hypot(*rows[a].values()) * math.hypot(*rows[b].values())
        sound = len({post.user for post in posts if {a, b} <= set(post.tags)}) >= 2 or any(
            cells[a, page] >= 2 and cells[b, page] >= 2 for page in shared
        )
        trusted[i, j] = value * (sound or max(accounts[a], accounts[b]) < 3)
        offered[i, j] = value * (sound or accounts[a] < 3)
    return trusted, offered


@pytest.mark.parametrize("seed", range(5))
def test_the_graph_matches_its_literal_twin(seed, monkeypatch):
    monkeypatch.setattr(products, "BLOCK_PRODUCTS", 60)
    chance = random.Random(seed)
    popularity = [rank**-1.5 for rank in range(1, 31)]
    posts = [
        Post(user, page, sorted({f"t{tag}" for tag in chance.choices(range(30), popularity, k=3)}))
        for user in range(6)
        for page in chance.sample(range(50), 40 // (user + 1))
    ]
    for fast, slow in zip(Clustering(Community.of(posts)).graph, literal_graph(posts), strict=True):
        assert slow.any()
        np.testing.assert_allclose(fast.toarray(), slow, atol=1e-5)


def test_a_very_common_tag_keeps_only_its_strongest_links(monkeypatch):
    monkeypatch.setattr(graph, "MOST_LINKS", 3)
    posts = [Post(0, 10 * n + k, ["hub", f"t{n}"]) for n in range(1, 7) for k in range(n)]
    clustering = Clustering(Community.of(posts))
    linked = [n for n in range(1, 7) if cosine(clustering, f"t{n}", "hub")]
    assert linked == [4, 5, 6]
    assert [found.tag for found in related_in_public(["t1"], clustering)] == ["hub"]


def literal_markov(links):
    flow = links + np.diag(np.where(links.any(axis=0), links.max(axis=0), 1))
    for _ in range(60):
        flow = flow / flow.sum(axis=0)
        flow = (flow @ flow) ** 3
    return (flow > flow.max(axis=0) / 2).argmax(axis=0)


def planted_graph(seed, size=120):
    chance = np.random.default_rng(seed)
    groups = chance.integers(12, size=size)
    linked = chance.random((size, size)) < np.where(groups[:, None] == groups, 0.6, 0.02)
    upper = np.triu(linked * chance.random((size, size)), 1)
    return upper + upper.T


@pytest.mark.parametrize("seed", range(5))
def test_markov_clustering_matches_its_dense_unpruned_twin(seed, monkeypatch):
    monkeypatch.setattr(products, "BLOCK_PRODUCTS", 5000)
    links = planted_graph(seed)
    assert adjusted_rand_score(markov_clusters(csr_array(links)), literal_markov(links)) > 0.97


@pytest.mark.skipif(not reference_mcl.installed(), reason="Install mcl to compare with it.")
def test_markov_clustering_agrees_with_the_reference_program():
    links = csr_array(planted_graph(0, size=300))
    reference, _ = reference_mcl.clusters_and_seconds(links)
    assert adjusted_rand_score(markov_clusters(links), reference) > 0.95


def honest_posts():
    topics = [["javascript", "jquery", "ajax"], ["poker", "casino", "dice"]]
    return [
        Post(user, 100 * topic + page, tags)
        for topic, tags in enumerate(topics)
        for user in range(4)
        for page in range(user, user + 6)
    ]


SPAM = [f"spam{number}" for number in range(30)]
FLOODS = {
    "new tags on new pages": [Post(9, 1000 + n, ["javascript", *SPAM]) for n in range(500)],
    "new tags on its own pages": [Post(9, n, ["javascript", *SPAM]) for n in range(9)],
    "a known tag on new pages": [Post(9, 1000 + n, ["javascript", "casino"]) for n in range(500)],
    "a known tag on its own pages": [Post(9, n, ["casino"]) for n in range(9)],
    "itself on another topic's pages": [Post(9, 100 + n, ["javascript"]) for n in range(9)],
    "two topics on each other's pages": [
        Post(9, page + n, ["javascript", "casino"]) for page in (0, 100) for n in range(9)
    ],
    "itself alone on new pages": [Post(9, 1000 + n, ["javascript"]) for n in range(500)],
}


@pytest.mark.parametrize("flood", FLOODS.values(), ids=FLOODS)
def test_one_account_cannot_take_over_a_cluster(flood):
    clicks = [(9, tag, post.page, 2) for post in flood for tag in post.tags]
    clustering = Clustering(Community.of(honest_posts() + flood), clicks)
    assert cluster_of(clustering, "javascript") == {"javascript", "jquery", "ajax"}
    assert {found.tag for found in related_in_public(["javascript"], clustering)} == {
        "jquery",
        "ajax",
    }


def test_the_published_graph_would_be_taken_over():
    clustering = Clustering(Community.of(honest_posts() + FLOODS["new tags on new pages"]))
    published = graph.cosine_graph(clustering.assignments.counts())
    nearest = published[[clustering.names.row("javascript")]].toarray().argmax()
    assert clustering.names.keys[nearest] in SPAM


def test_an_ambiguous_tag_is_read_by_the_tags_around_it():
    senses = [["apple", "iphone", "mac"], ["apple", "pie", "baking"]]
    posts = [Post(user, page, senses[page % 2]) for user in range(3) for page in range(6)]
    clustering = Clustering(Community.of(posts))
    assert [found.tag for found in related_in_public(["apple", "pie"], clustering)] == ["baking"]
    assert [found.tag for found in related_in_public(["apple", "mac"], clustering)] == ["iphone"]


def test_atc_cuts_a_bridge_and_leaves_cliques_whole():
    pages = [(0, 1, 2, 3), (0, 1, 2, 3), (4, 5, 6, 7), (4, 5, 6, 7), (3, 4)]
    tag_pages = csr_array([[float(tag in page) for page in pages] for tag in range(9)])
    assert adjusted_rand_score(atc_clusters(tag_pages, 0), [0, 0, 0, 0, 1, 1, 1, 1, 2]) == 1


def test_quality_follows_equations_4_1_to_4_3():
    measured = quality(clusters=np.array([0, 0, 0, 0, 1]), topics=np.array([0, 0, 0, 1, 1]))
    assert measured == pytest.approx((4 / 5, 4 / 5, (3 / 4 + 1) / 2, (1 + 1 / 2) / 2, 3 / 4))


def test_clicks_wear_down_noisy_tags_in_the_simulation():
    study = Study(0, noisy=True)
    first, *_, last = (Clustering(study.public, clicks) for clicks in study.snapshots())
    topics = np.array([topic_of(name) for name in first.names])
    assert quality(last.clusters, topics).meaningful > quality(first.clusters, topics).meaningful
