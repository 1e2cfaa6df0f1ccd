"""The served rankings."""

from collections import Counter
from math import log, sqrt

import numpy as np
import pytest
from scipy.sparse import csr_array

from recommender.core import factors, fitting, friend_signals, page_signals
from recommender.core.community import Community, Post
from recommender.core.members import Wishes
from recommender.core.packing import pack_community, pack_ranker, unpack_community, unpack_ranker
from recommender.core.ranking import Examples, Ranker
from recommender.core.suggester import FriendSuggester, PageSuggester
from recommender.core.thesis import ThesisRule
from recommender.core.variety import varied
from tests.recommender.communities import (
    clubs,
    everyone,
    member,
    pages_of,
    random_friendships,
    random_posts,
)

YEAR = 365 * 86_400


def people(members, limit=10):
    return FriendSuggester(members.profiles, fitting.FriendRankers()).suggest(members, limit)


def pages(members, limit=10):
    return PageSuggester(members.profiles, fitting.PAGE_RANKER).suggest(members, limit)


def topics_of(picks):
    return Counter(pick.page // 100 for pick in picks)


@pytest.fixture(scope="module")
def town():
    return Community.of(*clubs(0))


@pytest.mark.parametrize("suggest", [people, pages])
class TestEverySuggester:
    def test_has_nothing_for_a_member_with_nothing(self, suggest, town):
        assert suggest(member(town, [])) == [[]]

    def test_has_nothing_when_nothing_is_in_common(self, suggest, town):
        assert suggest(member(town, [Post(999, 10**6, ["unheard-of"])])) == [[]]

    @pytest.mark.parametrize("public", [([], []), ([], [(1, 2)]), ([Post(1, 1)], [])])
    def test_copes_with_a_bare_site(self, suggest, public):
        assert suggest(member(Community.of(*public), [Post(999, 5, ["a"])])) == [[]]

    def test_gives_a_member_the_same_list_in_any_block(self, suggest, town):
        posts, friendships = clubs(0)
        own = [post for post in posts if post.user == 7]
        alone = member(town, own, [pair for pair in friendships if 7 in pair], user=7)
        together = suggest(everyone(town))[town.users.row(7)]
        assert [pick[0] for pick in suggest(alone)[0]] == [pick[0] for pick in together]

    def test_lists_distinct_items_best_first(self, suggest, town):
        for picks in suggest(everyone(town)):
            assert len({pick[0] for pick in picks}) == len(picks) == 10
            assert [pick.score for pick in picks] == sorted((p.score for p in picks), reverse=True)


@pytest.mark.parametrize("seed", range(4))
def test_evidence_is_true_and_nothing_known_is_suggested(seed):
    posts, friendships = random_posts(seed), random_friendships(seed)
    community = Community.of(posts, friendships)
    members = everyone(community)
    for user, friends, links in zip(members.ids, people(members), pages(members), strict=True):
        mine = pages_of(posts, user)
        for pick in friends:
            assert pick.user != user
            assert tuple(sorted((user, pick.user))) not in friendships
            assert set(pick.pages) <= mine & pages_of(posts, pick.user)
            assert bool(pick.pages) == bool(mine & pages_of(posts, pick.user))
        for pick in links:
            assert pick.page in pages_of(posts, pick.saver) - mine
            assert pick.like_page in mine | {None}
            assert pick.shared_page in mine & pages_of(posts, pick.saver) | {None}


@pytest.mark.parametrize("seed", range(3))
def test_graph_signals_match_their_definitions(seed):
    community = Community.of(random_posts(seed), friendships := random_friendships(seed))
    members, ids = everyone(community), community.users.keys
    circle = {u: {m for pair in friendships if u in pair for m in pair} - {u} for u in ids}
    signals = friend_signals.FriendSignals(
        members.profiles, ThesisRule(community), community.friends
    )
    found = signals.candidates(members)
    for row, slot in np.argwhere(found.shortlist.filled):
        mutual = circle[ids[row]] & circle[ids[found.shortlist.columns[row, slot]]]
        named = dict(zip(friend_signals.WEIGHTS, found.signals[row, slot], strict=True))
        adamic_adar = sum(1 / log(len(circle[friend])) for friend in mutual)
        allocation = sum(1 / len(circle[friend]) for friend in mutual)
        assert named["adamic_adar"] == pytest.approx(log(1 + adamic_adar), abs=1e-5)
        assert named["resource_allocation"] == pytest.approx(sqrt(allocation), abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_neighbour_signals_match_their_definitions(seed):
    posts = [post._replace(time=0) for post in random_posts(seed)]
    community = Community.of(posts)
    members = everyone(community)
    savers = {page: {post.user for post in posts if post.page == page} for page in community.pages}
    found = page_signals.PageSignals(members.profiles).candidates(members)
    for row, slot in np.argwhere(found.shortlist.filled):
        theirs = savers[community.pages.keys[found.shortlist.columns[row, slot]]]
        mine = [savers[page] for page in pages_of(posts, members.ids[row])]
        named = dict(zip(page_signals.WEIGHTS, found.signals[row, slot], strict=True))
        cosines = sum(len(each & theirs) / sqrt(len(each) * len(theirs)) for each in mine)
        walk = sum(1 / len(each) / len(pages_of(posts, u)) for each in mine for u in each & theirs)
        assert named["item_neighbours"] == pytest.approx(log(1 + cosines), abs=1e-5)
        assert named["random_walk"] == pytest.approx(sqrt(walk), abs=1e-5)


def test_chosen_topics_serve_a_newcomer(town):
    newcomer = member(town, [], wishes={999: Wishes(topics=["topic3"])})
    assert topics_of(pages(newcomer)[0]) == {3: 10}
    assert all(31 <= pick.user <= 40 for pick in people(newcomer, 5)[0])


@pytest.mark.parametrize(("old", "new"), [(2, 5), (5, 2)])
def test_old_interests_fade(town, old, new):
    posts = [Post(999, 9000 + n, [f"topic{old}"], 0) for n in range(6)]
    posts += [Post(999, 9100 + n, [f"topic{new}"], 8 * YEAR) for n in range(3)]
    assert topics_of(pages(member(town, posts))[0])[new] >= 8


def test_dismissals_teach(town):
    posts = [Post(999, 9000 + n, [f"topic{2 + n % 2}"]) for n in range(6)]
    [before] = pages(member(town, posts))
    [(leading, share)] = topics_of(before).most_common(1)
    unwanted = [pick.page for pick in before if pick.page // 100 == leading][:2]
    [after] = pages(member(town, posts, wishes={999: Wishes(dismissed_pages=unwanted)}))
    assert topics_of(after)[leading] < share - 2


def test_dismissing_people_teaches_too(town):
    posts = [Post(999, 9000 + n, [f"topic{2 + n % 2}"]) for n in range(6)]
    club = (people(member(town, posts))[0][0].user - 1) // 10
    unwanted = [10 * club + 1, 10 * club + 2]
    [after] = people(member(town, posts, wishes={999: Wishes(dismissed_users=unwanted)}), 5)
    assert all((pick.user - 1) // 10 != club for pick in after)


def test_one_host_does_not_fill_a_list():
    public = [Post(1, n, ["rust", "async"], host="big.example") for n in range(1, 21)]
    public += [Post(2, n, ["rust", "other"], host=f"{n}.example") for n in range(21, 31)]
    [picks] = pages(member(Community.of(public), [Post(999, 99, ["rust", "async"])]))
    assert [pick.page <= 20 for pick in picks] == [True] * 3 + [False] * 7


def test_one_host_may_fill_a_list_when_there_is_no_other():
    assert varied(["a"] * 12 + ["b"], 20) == [0, 1, 2, 12, *range(3, 12)]


def test_one_account_that_saves_and_tags_everything_takes_over_nothing():
    posts, friendships = clubs(0)
    every_tag = sorted({tag for post in posts for tag in post.tags})
    spam = [Post(666, page, every_tag) for page in sorted({post.page for post in posts})]
    spam += [Post(666, 10**6 + n, every_tag[n % 7 :: 7], host=f"{n}.spam") for n in range(300)]
    members = everyone(Community.of(posts + spam, friendships))
    suggested = [pick.page for picks in pages(members) for pick in picks]
    assert sum(page >= 10**6 for page in suggested) < 0.02 * len(suggested)
    assert sum(picks[0].user == 666 for picks in people(members)) < 0.02 * len(members)


def examples(lists):
    """The second signal marks the hidden item, and the shipped weights look at the first."""
    signals = np.random.default_rng(0).normal(size=(lists, 20, 2)).astype(np.float32)
    credit = signals[:, :, 1] == signals[:, :, 1].max(axis=1, keepdims=True)
    return Examples(signals, np.ones((lists, 20), bool), credit)


def test_fitting_learns_what_the_shipped_weights_miss():
    shipped, data = Ranker({"noise": 1.0, "truth": 0.0}), examples(600)
    found = shipped.fitted([data]).scores(data.signals).argmax(axis=1)
    assert (found == data.credit.argmax(axis=1)).mean() > 0.9
    assert shipped.fitted([examples(20)]) == shipped


def test_what_is_packed_comes_back(town):
    ranker = fitting.fit_pages(town)
    copy = unpack_community(pack_community(town))
    back = unpack_ranker(pack_ranker(ranker), fitting.PAGE_RANKER)
    assert ranker.learnt
    first, second = everyone(town), everyone(copy)
    expected = PageSuggester(first.profiles, ranker).suggest(first, 5)
    assert PageSuggester(second.profiles, back).suggest(second, 5) == expected
    upgraded = Ranker({"another signal": 1.0})
    assert unpack_ranker(pack_ranker(ranker), upgraded) is upgraded


def test_conjugate_gradients_reach_each_rows_least_squares():
    chance = np.random.default_rng(0)
    saved = (chance.random((6, 80)) < 0.2).astype(np.float32)
    fixed = chance.normal(0, 0.5, (80, factors.RANK)).astype(np.float32)
    found = factors.solve(
        csr_array(saved), fixed, np.zeros((6, factors.RANK), np.float32), steps=20
    )
    for row, solution in zip(saved, found, strict=True):
        weighted = fixed.T * (1 + factors.CONFIDENCE * row)
        ridge = factors.REGULARISATION * np.eye(factors.RANK)
        exact = np.linalg.solve(weighted @ fixed + ridge, weighted @ row)
        assert solution == pytest.approx(exact, abs=1e-4)
