"""Friend suggestions: the thesis's experiment, then the served ranking against its peers."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from recommender.core.community import Community
from recommender.core.fitting import fit_friends
from recommender.core.holdout import Hide, Holdout, hide_friendships, hide_newcomers
from recommender.core.members import Members
from recommender.core.profiles import Profiles
from recommender.core.sparse import inverse, row_sizes, scale_columns
from recommender.core.suggester import FriendSuggester
from recommender.core.thesis import ThesisRule
from recommender.evaluation import thresholds
from recommender.evaluation.experiment import (
    OURS,
    Cell,
    Dataset,
    Plot,
    Report,
    Run,
    Table,
    Unsuitable,
    comparison,
)
from recommender.evaluation.recall import CUT_OFF, HIDDEN_SHARE, METRIC, best_of, recall
from recommender.evaluation.thresholds import Outcome, Setting

# Table 3.2 of the thesis, by tenth of precision: precision, novelty, serendipity.
THESIS_TABLE = {
    0: (0.03, 0.96, 0.92),
    1: (0.12, 0.93, 0.81),
    3: (0.36, 0.90, 0.65),
    5: (0.53, 0.89, 0.54),
    6: (0.65, 0.83, 0.69),
    7: (0.75, 0.74, 0.59),
    8: (0.88, 0.79, 0.61),
    9: (0.97, 0.79, 0.53),
    10: (1.00, 0.67, 0.47),
}
OUTCOME_COLUMNS = ("α", "β", "Suggestions", "Precision", "Satisfied", "Novelty", "Serendipity")
PROTOCOLS: dict[str, tuple[str, Hide]] = {
    "members": ("Members: a fifth of all friendships hidden", hide_friendships),
    "newcomers": ("Newcomers: all friendships of a fifth of the users hidden", hide_newcomers),
}


def run(dataset: Dataset, run: Run) -> Report:
    community = dataset.community
    if not community.friends.nnz:
        raise Unsuitable(
            f"{dataset.name} has no friendships to find. Give a HetRec folder that has."
        )
    rankings = [ranking_table(community, name, run) for name in PROTOCOLS]
    run.progress("Sweeping α and β")
    outcomes = thresholds.sweep(community)
    sweep = Table(
        "sweep",
        "The thesis's rule at each α and β",
        ("Rule", *OUTCOME_COLUMNS),
        [(*setting, *outcomes[setting]) for setting in sorted(outcomes)],
        f"On the {thresholds.active_users(community).sum():,} users with five tags and five pages."
        " Settings that suggest nobody are left out.",
    )
    rules = {"published": thresholds.PUBLISHED, "strict": thresholds.STRICT}
    beside = [_beside_thesis(name, rule, outcomes) for name, rule in rules.items()]
    plots = [plot for name, rule in rules.items() for plot in _plots(name, rule, outcomes)]
    return Report([sweep, *beside, *rankings], plots)


def ranking_table(community: Community, name: str, run: Run) -> Table:
    title, hide = PROTOCOLS[name]
    scores = defaultdict(list)
    for seed in run.seeds:
        run.progress(f"Friends for {name}, seed {seed}")
        holdout = hide(community, HIDDEN_SHARE, np.random.default_rng(seed))
        if not len(holdout.users):
            raise Unsuitable("There are too few friendships to hide a fifth of them.")
        for method, lists in _suggestions(holdout).items():
            scores[method].append(recall(holdout, lists))
    return comparison(name, title, METRIC, scores)


def _suggestions(holdout: Holdout) -> dict[str, list[np.ndarray]]:
    known = holdout.known
    profiles, thesis = Profiles(known), ThesisRule(known)
    suggester = FriendSuggester(profiles, fit_friends(known))
    rarity = inverse(np.log(np.maximum(row_sizes(known.friends), 1)))
    lists = defaultdict[str, list[np.ndarray]](list)
    for batch in Members(profiles, known, holdout.users).batches():
        peers = {
            "Thesis rule": thesis.affinities(batch).score,
            "tf-idf cosine": batch.cosines.tags + batch.cosines.pages,
            "Adamic–Adar": (scale_columns(batch.friends, rarity) @ known.friends).toarray(),
        }
        for method, scores in peers.items():
            scores[batch.friends.nonzero()] = scores[batch.selves] = 0
            lists[method] += best_of(scores)
        for picks in suggester.suggest(batch, CUT_OFF):
            lists[OURS].append(known.users.rows(pick.user for pick in picks))
    return lists


def _beside_thesis(name: str, rule: str, outcomes: dict[Setting, Outcome]) -> Table:
    chosen = _most_satisfying(rule, outcomes)
    rows: list[tuple[Cell, ...]] = []
    for tenth in sorted(chosen.keys() | THESIS_TABLE.keys()):
        setting = chosen.get(tenth)
        ours = (*setting[1:], *outcomes[setting]) if setting else (None,) * len(OUTCOME_COLUMNS)
        interval = f"{tenth / 10} to {(tenth + 1) / 10}" if tenth < 10 else "1.0"
        rows.append((interval, *ours, *THESIS_TABLE.get(tenth, (None,) * 3)))
    return Table(
        f"table_3_2_{name}",
        f"Beside the thesis's Table 3.2: {rule.lower()}",
        ("Interval", *OUTCOME_COLUMNS, "Thesis precision", "Thesis novelty", "Thesis serendipity"),
        rows,
        "As in the thesis, each interval of precision shows its setting that satisfies most users.",
    )


def _most_satisfying(rule: str, outcomes: dict[Setting, Outcome]) -> dict[int, Setting]:
    settings = [setting for setting in outcomes if setting.rule == rule]
    settings.sort(key=lambda setting: (outcomes[setting].satisfied, outcomes[setting].suggestions))
    return {int(outcomes[setting].precision * 10 + 1e-9): setting for setting in settings}


def _plots(name: str, rule: str, outcomes: dict[Setting, Outcome]) -> Iterator[Plot]:
    by_alpha, by_beta = defaultdict(list), defaultdict(list)
    for (used, alpha, beta), outcome in outcomes.items():
        if alpha is not None and used in (rule, thresholds.TAGS_ONLY):
            by_alpha[used if beta is None else f"β = {beta}"].append((alpha, outcome.precision))
        if beta is not None and used in (rule, thresholds.PAGES_ONLY):
            by_beta[used if alpha is None else f"α = {alpha}"].append((beta, outcome.precision))
    yield Plot(f"{name}-by-alpha", rule, "α (tag similarity)", "Precision", by_alpha)
    yield Plot(f"{name}-by-beta", rule, "β (user interest)", "Precision", by_beta)
    chosen = sorted(
        (outcomes[setting] for setting in _most_satisfying(rule, outcomes).values()),
        key=lambda outcome: outcome.precision,
    )
    lines = {
        measure.title(): [
            (outcome.precision, getattr(outcome, measure))
            for outcome in chosen
            if outcome.precision
        ]
        for measure in ("satisfied", "novelty", "serendipity")
    }
    lines["Novelty (thesis)"] = [(row[0], row[1]) for row in THESIS_TABLE.values()]
    lines["Serendipity (thesis)"] = [(row[0], row[2]) for row in THESIS_TABLE.values()]
    yield Plot(f"{name}-by-precision", rule, "Precision", "Share", lines)
