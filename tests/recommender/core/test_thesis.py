"""The fast rule and its experiment against the thesis's equations, written out."""

from fractions import Fraction
from itertools import permutations
from math import sqrt

import numpy as np
import pytest

from recommender.core.community import Community, Post
from recommender.core.thesis import ThesisRule
from recommender.evaluation import thresholds
from recommender.evaluation.thresholds import Setting
from tests.recommender.communities import (
    everyone,
    member,
    pages_of,
    random_friendships,
    random_posts,
    tag_uses,
)


def centred_profile(posts, user):
    uses = tag_uses(posts, user)
    profile = {tag: Fraction(count, uses.total()) for tag, count in uses.items()}
    return {tag: value - sum(profile.values()) / len(profile) for tag, value in profile.items()}


def ts(posts, u, m):
    mine, theirs = centred_profile(posts, u), centred_profile(posts, m)
    both = mine.keys() & theirs.keys()
    spread = sqrt(sum(mine[t] ** 2 for t in both) * sum(theirs[t] ** 2 for t in both))
    return round(sum(mine[t] * theirs[t] for t in both) / spread, 9) if spread else 0


def ui(posts, u, m):
    return len(pages_of(posts, u) & pages_of(posts, m)) / len(pages_of(posts, u))


def algorithm_1(posts, users, alpha, beta):
    return {
        (u, m)
        for u, m in permutations(users, 2)
        if ts(posts, u, m) > alpha and (ui(posts, u, m) > beta or ui(posts, m, u) > beta)
    }


@pytest.mark.parametrize("seed", range(6))
def test_the_rule_matches_its_equations(seed):
    posts = random_posts(seed)
    community = Community.of(posts)
    ids, found = community.users.keys, ThesisRule(community).affinities(everyone(community))
    for u, m in permutations(range(len(ids)), 2):
        assert found.tag_similarity[u, m] == pytest.approx(ts(posts, ids[u], ids[m]), abs=2e-5)
    for alpha, beta in (0, 0), (0.3, 0.2), (0.9, 0.5), (1, 0):
        suggested = {(ids[u], ids[m]) for u, m in np.argwhere(found.suggested(alpha, beta))}
        assert suggested == algorithm_1(posts, ids, alpha, beta)


def test_a_private_library_is_measured_whole():
    public = random_posts(1)
    private = [post._replace(user=999) for post in public if post.user == 3]
    private += [Post(999, 500 + n, ["mine-alone", "t1"][: n + 1]) for n in range(2)]
    community = Community.of(public)
    found = ThesisRule(community).affinities(member(community, private))
    for row, other in enumerate(community.users):
        both = public + private
        assert found.tag_similarity[0, row] == pytest.approx(ts(both, 999, other), abs=2e-5)
        assert found.interest[0, row] == pytest.approx(
            max(ui(both, 999, other), ui(both, other, 999))
        )


@pytest.mark.parametrize("seed", range(3))
def test_the_sweep_matches_the_thesis_metrics(seed):
    posts, friendships = random_posts(seed, users=24), random_friendships(seed, 24, 0.5)
    outcome = thresholds.sweep(Community.of(posts, friendships))[
        Setting(thresholds.PUBLISHED, 0.1, 0.1)
    ]

    users = [u for u in range(1, 25) if min(len(tag_uses(posts, u)), len(pages_of(posts, u))) >= 5]
    posts = [post for post in posts if post.user in users]
    made = algorithm_1(posts, users, 0.1, 0.1)
    correct = {pair for pair in made if tuple(sorted(pair)) in friendships}
    offered = {(u, page) for u, m in correct for page in pages_of(posts, m)}
    novel = {(u, page) for u, page in offered if page not in pages_of(posts, u)}

    def jaccard(*pages):
        a, b = ({t for post in posts if post.page == page for t in post.tags} for page in pages)
        return len(a & b) / len(a | b) if a | b else 0

    surprising = [1 for u, p in novel if all(jaccard(p, own) < 0.5 for own in pages_of(posts, u))]
    assert correct
    assert outcome == pytest.approx(
        (
            len(made),
            len(correct) / len(made),
            len({u for u, _ in correct}) / len({u for u, _ in made}),
            len(novel) / len(offered),
            len(surprising) / len(offered),
        )
    )
