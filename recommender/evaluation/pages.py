"""Page suggestions: Durao and Dolog as published, and the served ranking against its peers."""

from collections import defaultdict
from dataclasses import replace
from importlib.util import find_spec
from statistics import fmean

import numpy as np
from scipy.sparse import csr_array

from common.core.text import words
from recommender.core.community import Community
from recommender.core.durao import DuraoDolog
from recommender.core.fitting import fit_pages
from recommender.core.holdout import Holdout, hide_posts
from recommender.core.members import Members
from recommender.core.profiles import Profiles
from recommender.core.sparse import column_sizes, columns_of, row_sizes
from recommender.core.suggester import PageSuggester
from recommender.core.vocabulary import Vocabulary
from recommender.evaluation import implicit_peers
from recommender.evaluation.experiment import (
    INSTALL_EXTRAS,
    OURS,
    Dataset,
    Plot,
    Report,
    Run,
    Table,
    Unsuitable,
    comparison,
)
from recommender.evaluation.recall import CUT_OFF, HIDDEN_SHARE, METRIC, recall

PAPERS_LIST = 5
STRETCH = 50
LIBRARY_NOTE = (
    f"One library is no community. Each {STRETCH} bookmarks in a row stand for a user, and a hidden"
    " bookmark is moved to another of them. No page is shared, so `implicit` has nothing to learn."
)
DURAO = "Durao and Dolog"
NO_IMPLICIT = f"`implicit` is not installed, so its models are missing: {INSTALL_EXTRAS}"


def run(dataset: Dataset, run: Run) -> Report:
    scores, hits = defaultdict(list), defaultdict[str, list[int]](list)
    curves = defaultdict[str, list[list[float]]](list)
    peers: dict[str, tuple[implicit_peers.Peer, float]] = {}
    has_implicit = bool(find_spec("implicit"))
    alone = len(dataset.community.users) == 1
    for seed in run.seeds:
        random = np.random.default_rng(seed)
        split = _misfile_posts if alone else hide_posts
        holdout = split(dataset.community, HIDDEN_SHARE, random)
        if not len(holdout.users):
            raise Unsuitable(f"Too few pages of {dataset.name} are saved twice to hide any.")
        run.progress(f"Pages, seed {seed}")
        for method, lists in _suggestions(dataset, holdout).items():
            scores[method].append(recall(holdout, lists))
            hits[method] += _hits(holdout, lists)
            sizes = range(1, CUT_OFF + 1)
            curves[method].append([recall(holdout, (each[:n] for each in lists)) for n in sizes])
        for name, (peer, _) in peers.items():
            scores[name].append(peer.recall(holdout))
        if has_implicit and not alone and not peers:
            peers = implicit_peers.tuned(holdout, run.progress)
            scores.update({name: [score] for name, (_, score) in peers.items()})
    table = comparison("pages", "A fifth of all bookmarks hidden", METRIC, scores)
    note = LIBRARY_NOTE if alone else "" if has_implicit else NO_IMPLICIT
    lines = {
        method: list(enumerate(np.mean(each, axis=0).tolist(), 1))
        for method, each in curves.items()
    }
    plot = Plot("recall", dataset.name, "Suggestions", "Recall", lines)
    return Report([_acceptance(hits), replace(table, note=note)], [plot])


def _misfile_posts(library: Community, share: float, random: np.random.Generator) -> Holdout:
    stretches = len(library) // STRETCH
    if stretches < 2:
        raise Unsuitable(f"A library needs {2 * STRETCH} bookmarks for this experiment.")
    order = np.argsort(np.argsort(library.post_times, kind="stable"))
    users = np.minimum(order // STRETCH, stretches - 1)
    dealt = replace(
        library,
        users=Vocabulary(range(stretches)),
        post_users=users,
        friends=csr_array((stretches, stretches), dtype=np.float32),
    )
    hide = random.random(len(library)) < share
    others = (users + random.integers(1, stretches, len(library))) % stretches
    hidden = dealt.with_posts(hide).user_pages
    known = replace(dealt, post_users=np.where(hide, others, users))
    return Holdout(known, hidden, np.flatnonzero(row_sizes(hidden)))


def _suggestions(dataset: Dataset, holdout: Holdout) -> dict[str, list[np.ndarray]]:
    known = holdout.known
    texts = [
        words(f"{dataset.titles.get(page, '')} {dataset.descriptions.get(page, '')}")
        for page in known.pages
    ]
    papers = {
        DURAO: DuraoDolog(known, texts, [words(tag) for tag in known.tags]),
        f"{DURAO}, ignoring text": DuraoDolog(known),
    }
    lists = {"Most popular": _most_popular(holdout)}
    for method, paper in papers.items():
        lists[method] = [paper.recommend(user, CUT_OFF) for user in holdout.users]
    return lists | {OURS: served(holdout)}


def served(holdout: Holdout) -> list[np.ndarray]:
    """What the site would suggest to each of the holdout's users."""
    known = holdout.known
    profiles = Profiles(known)
    suggester = PageSuggester(profiles, fit_pages(known))
    return [
        known.pages.rows(pick.page for pick in picks)
        for batch in Members(profiles, known, holdout.users).batches()
        for picks in suggester.suggest(batch, CUT_OFF)
    ]


def _most_popular(holdout: Holdout) -> list[np.ndarray]:
    saved = holdout.known.user_pages
    popular = np.argsort(-column_sizes(saved), kind="stable")[: CUT_OFF + row_sizes(saved).max()]
    return [popular[~np.isin(popular, columns_of(saved, user))][:CUT_OFF] for user in holdout.users]


def _hits(holdout: Holdout, lists: list[np.ndarray]) -> list[int]:
    return [
        int(np.isin(suggested[:PAPERS_LIST], columns_of(holdout.hidden, user)).sum())
        for user, suggested in zip(holdout.users, lists, strict=True)
    ]


def _acceptance(hits: dict[str, list[int]]) -> Table:
    rows: list[tuple[str, float, float, float]] = [
        (
            method,
            fmean(each) / PAPERS_LIST,
            fmean(n >= 1 for n in each),
            fmean(n >= 3 for n in each),
        )
        for method, each in hits.items()
    ]
    return Table(
        "five_suggestions",
        "Five suggestions a user, as in the paper",
        ("Method", "Hits among suggestions", "Users with a hit", "Users with three"),
        [*rows, ("The paper's user study", 0.59, 1.0, 0.58)],
        "The paper asked 38 people which suggestions suited them. Here only a page that the user"
        " had saved is a hit, which is far stricter: the last row is no peer of the others.",
    )
