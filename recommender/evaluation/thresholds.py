"""The thesis's own experiment (3.5): sweep α and β, and see whose suggestions are real friends."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from recommender.core.community import Community
from recommender.core.members import Members
from recommender.core.profiles import Profiles
from recommender.core.sparse import binary, columns_of, counts, row_sizes, with_data
from recommender.core.thesis import ThesisRule

FEWEST_TAGS = FEWEST_PAGES = 5
THRESHOLDS = [step / 10 for step in range(11)]
MANY_SHARED_TAGS = 10
SERENDIPITY_BOUND = 0.5

PUBLISHED = "As published"
STRICT = "With ten shared tags"
TAGS_ONLY = "Tags only"
PAGES_ONLY = "Pages only"


class Setting(NamedTuple):
    rule: str
    alpha: float | None
    beta: float | None


class Outcome(NamedTuple):
    suggestions: int
    precision: float  # Eq. 3.10.
    satisfied: float  # Eq. 3.11, as a fraction.
    novelty: float | None  # Eq. 3.12.
    serendipity: float | None  # Eq. 3.13.


@dataclass
class _Tally:
    suggestions: int = 0
    users: int = 0
    correct: list[np.ndarray] = field(default_factory=list)  # Pairs of user rows.


def active_users(community: Community) -> np.ndarray:
    return (row_sizes(community.user_tags) >= FEWEST_TAGS) & (
        row_sizes(community.user_pages) >= FEWEST_PAGES
    )


def sweep(community: Community) -> dict[Setting, Outcome]:
    """Leaves out the settings that suggest nobody."""
    active = active_users(community)
    community = community.with_posts(active[community.post_users])
    rule, tallies = ThesisRule(community), dict[Setting, _Tally]()
    for batch in Members(Profiles(community), community, np.flatnonzero(active)).batches():
        rows, friends = batch.friends.nonzero()
        pairs = np.column_stack([batch.own_rows[rows], friends])
        for setting, suggested in _suggestions(rule, batch):
            tally = tallies.setdefault(setting, _Tally())
            tally.suggestions += int(np.count_nonzero(suggested))
            tally.users += int(suggested.any(axis=1).sum())
            tally.correct.append(pairs[suggested[rows, friends]])
    surprising = _serendipitous_pages(community)
    return {
        setting: _outcome(community, tally, surprising)
        for setting, tally in tallies.items()
        if tally.suggestions
    }


def _suggestions(rule: ThesisRule, batch: Members) -> Iterator[tuple[Setting, np.ndarray]]:
    affinities = rule.affinities(batch)
    close = rule.shared_tags(batch) >= MANY_SHARED_TAGS
    for alpha, beta in product(THRESHOLDS, THRESHOLDS):
        suggested = affinities.suggested(alpha, beta)
        yield Setting(PUBLISHED, alpha, beta), suggested
        yield Setting(STRICT, alpha, beta), suggested & close
    for threshold in THRESHOLDS:
        yield Setting(TAGS_ONLY, threshold, None), affinities.tag_similarity > threshold
        yield Setting(PAGES_ONLY, None, threshold), affinities.interest > threshold


def _outcome(community: Community, tally: _Tally, surprising: csr_array) -> Outcome:
    users, friends = np.concatenate(tally.correct).T
    offered = binary(counts(users, friends, community.friends.shape) @ community.user_pages)
    known = offered.multiply(community.user_pages).count_nonzero()
    return Outcome(
        tally.suggestions,
        len(users) / tally.suggestions,
        len(set(users)) / tally.users,
        1 - known / offered.nnz if offered.nnz else None,
        offered.multiply(surprising).count_nonzero() / offered.nnz if offered.nnz else None,
    )


def _serendipitous_pages(community: Community) -> csr_array:
    """Users by pages: friends' pages whose tags are unlike those of any own page (Eq. 3.8)."""
    tags, saved = binary(community.page_tags), community.user_pages
    sizes, found = row_sizes(tags), []
    for user in range(len(community.users)):
        offered = community.friends[[user]] @ saved
        mine, theirs = columns_of(saved, user), offered.indices
        shared = (tags[theirs] @ tags[mine].T).tocoo()
        union = sizes[theirs][shared.row] + sizes[mine][shared.col] - shared.data
        surprising = ~np.isin(theirs, mine)
        surprising[shared.row[shared.data / union >= SERENDIPITY_BOUND]] = False
        found.append(with_data(offered, surprising))
    return vstack(found, format="csr")
