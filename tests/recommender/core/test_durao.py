"""The fast recommender against the paper's formulas, written out."""

import random
from collections import Counter
from math import sqrt

import pytest

from recommender.core.community import Community, Post
from recommender.core.durao import DuraoDolog, term_frequency
from tests.recommender.communities import pages_of, random_posts, tag_uses


def literal_similarities(posts, texts, user):
    pages = {post.page for post in posts}
    uses = Counter(tag for post in posts for tag in post.tags)
    tags = {d: Counter(t for post in posts if post.page == d for t in post.tags) for d in pages}

    def representativeness(t, d):
        return texts[d].count(t) / len(texts[d]) if texts[d] else tags[d][t] / tags[d].total()

    def document_score(d):
        weight = sum(uses[t] / len(pages) for t in tags[d])
        return weight * sum(representativeness(t, d) for t in tags[d])

    mine, found = tag_uses(posts, user), {}
    for d in pages_of(posts, user):
        for e in pages - pages_of(posts, user):
            if shared := tags[d].keys() & tags[e].keys():
                cosine = len(shared) / sqrt(len(tags[d]) * len(tags[e]))
                affinity = max(mine[t] for t in shared) / len(mine) if mine else 0
                similarity = (document_score(d) + document_score(e) * cosine) * affinity
                found[e] = max(found.get(e, 0), similarity)
    return found


@pytest.mark.parametrize("seed", range(5))
def test_similarity_matches_the_paper(seed):
    posts, chance = random_posts(seed), random.Random(seed)
    community = Community.of(posts)
    words = [*community.tags, "other"]
    texts = {page: chance.choices(words, k=chance.choice([0, 6])) for page in community.pages}
    paper = DuraoDolog(community, list(texts.values()), [[tag] for tag in community.tags])
    for row, user in enumerate(community.users):
        scores = zip(community.pages, paper.similarities(row), strict=True)
        found = {page: score for page, score in scores if score >= 0}
        assert found == pytest.approx(literal_similarities(posts, texts, user), rel=1e-5)


def test_a_page_with_a_preferred_tag_beats_a_more_similar_one():
    mine = [Post(1, page, ["ajax"]) for page in (1, 2)] + [Post(1, 3, ["web"])]
    theirs = [Post(user, 10, ["web"]) for user in range(2, 30)] + [Post(2, 11, ["ajax"])]
    community = Community.of(mine + theirs)
    paper, (web, ajax) = DuraoDolog(community), community.pages.rows([10, 11])
    assert paper.similarities(0)[web] > paper.similarities(0)[ajax]
    assert list(paper.recommend(0)) == [ajax, web]


def test_a_tag_of_two_words_is_counted_as_a_phrase():
    assert term_frequency(["web", "design"], ["web", "design", "for", "web"]) == 1 / 4
