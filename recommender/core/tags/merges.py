"""Tags in one library that seem to be the same tag."""

import re
from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from bookmarks.core.tags import is_owner_only
from recommender.core.sparse import (
    column_sizes,
    counts,
    keep_entries,
    row_sizes,
    scale_columns,
    top_per_row,
    unit_rows,
    with_data,
)
from recommender.core.tags.habits import Habits
from recommender.core.tags.own_tags import ROW_BITS, ROW_MASK
from recommender.core.tags.spelling import spelling_key, tag_words, unseparated

_SYNONYMS_TEXT = """movie film, car automobile, bike bicycle, humor humour,
color colour, center centre, theater theatre, favorite favourite, howto tutorial, js javascript,
ts typescript, k8s kubernetes, postgres postgresql, c++ cpp, c# csharp, f# fsharp,
db database, i18n internationalization, a11y accessibility, regex regexp regularexpression,
osx macos macosx, tv television, scifi sciencefiction, math maths mathematics, kid child children,
person people, toread readlater, opensource foss, vacation holiday, cli commandline,
docs documentation, stats statistics, dataviz datavisualization, ai artificialintelligence"""
SYNONYMS = [[spelling_key(word) for word in group.split()] for group in _SYNONYMS_TEXT.split(",")]
ALIKE = 0.1
VERY_ALIKE = 0.6
ENOUGH_USES = 4
MOST_COMPARED = 1500
LATEST_BOOKMARKS = 6000
CONTEXT_TERMS = 50
NEAREST = 3


class Merge(NamedTuple):
    source: str
    target: str
    source_uses: int
    target_uses: int
    reason: str

    @property
    def key(self) -> str:
        """The same whichever of the two is used more."""
        return " ".join(sorted((self.source, self.target)))


def find_merges(habits: Habits) -> list[Merge]:
    """The surest first. The less used tag of a pair is merged into the other."""
    tags = habits.library.vocabulary
    # Merging a private tag with an ordinary one would change who sees it.
    counted = zip(tags, habits.uses.tolist(), strict=True)
    uses = {name: count for name, count in counted if count and not is_owner_only(name)}

    def rank(name: str) -> tuple[int, int, str]:
        return -uses[name], len(name), name

    synonyms = (number for group in SYNONYMS for key in group for number in tags.spelled(key))
    twins = {tags.keys[number] for number in (*tags.spelled_like_another(), *synonyms)}
    merges: dict[str, Merge] = {}
    for pairs in (
        _by_spelling(sorted(twins & uses.keys(), key=rank)),
        _by_use(nsmallest(MOST_COMPARED, uses, key=rank), habits),
    ):
        for one, other, reason in pairs:
            target, source = sorted((one, other), key=rank)
            if source not in merges and target not in merges:
                merges[source] = Merge(source, target, uses[source], uses[target], reason)
    return list(merges.values())


def _by_spelling(names: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    usual: dict[str, str] = {}
    for name in names:
        first = usual.setdefault(spelling_key(name), name)
        if first == name or not any(map(str.isalpha, name)):
            continue
        if unseparated(first) == unseparated(name):
            yield first, name, "Two spellings of one tag"
        elif first.endswith("s") or name.endswith("s"):  # july and julie share a key too.
            yield first, name, "Singular and plural"
    for group in SYNONYMS:
        for one, other in combinations([name for key, name in usual.items() if key in group], 2):
            yield one, other, "Two words for one thing"


def _by_use(names: Sequence[str], habits: Habits) -> Iterator[tuple[str, str, str]]:
    """Tags that go on bookmarks with like words, hosts and tags, and seldom on the same one."""
    library = habits.library
    first_row = max(0, len(library) - LATEST_BOOKMARKS)
    tag_posts = library.post_tags[first_row:][:, library.vocabulary.rows(names)].T.tocsr()
    contexts = _contexts(tag_posts, library.postings, first_row)
    likeness = contexts @ contexts.T
    nearest = top_per_row(keep_entries(likeness, likeness.data >= ALIKE), NEAREST + 1).tocoo()
    uses, together = row_sizes(tag_posts), (tag_posts @ tag_posts.T).toarray()
    for first, second, alike in sorted(zip(*nearest.coords, nearest.data, strict=True)):
        fewer_uses, one, other = min(uses[first], uses[second]), names[first], names[second]
        if together[first, second] > fewer_uses / 4:
            continue
        if relation := _relation(*sorted((one, other), key=len)):
            yield one, other, f"{relation}, and you use them for similar pages"
        elif alike >= VERY_ALIKE and fewer_uses >= ENOUGH_USES:
            yield one, other, "You use them for very similar pages, and seldom together"


def _contexts(tag_posts: csr_array, postings: np.ndarray, first_row: int) -> csr_array:
    """Tags × their most telling terms, by tf-idf."""
    postings = postings[postings & ROW_MASK >= first_row]
    codes = postings >> np.uint64(ROW_BITS)
    terms = np.cumsum(np.diff(codes, prepend=codes[:1]) > 0)
    shape = (tag_posts.shape[1], terms.max(initial=0) + 1)
    post_terms = counts((postings & ROW_MASK) - first_row, terms, shape)
    tag_terms = tag_posts @ post_terms
    rarity = np.log((shape[0] + 1) / np.maximum(column_sizes(post_terms), 1))
    weights = scale_columns(with_data(tag_terms, np.log1p(tag_terms.data)), rarity)
    return unit_rows(top_per_row(weights, CONTEXT_TERMS))


def _relation(short: str, long: str) -> str | None:
    """How the two names are related, if they are."""
    if re.sub(r"\D", "", short) != re.sub(r"\D", "", long) or "/" in short + long:
        return None
    short_words, long_words = tag_words(short), tag_words(long)
    short, long = unseparated(short), unseparated(long)
    if short.isdigit() or long == short + "s":
        return None  # Numbers, and false plurals such as news.
    if len(long_words) > 1 and sorted(short_words) == sorted(long_words):
        return "The same words in another order"
    if len(long_words) > 1 and short == "".join(word[0] for word in long_words):
        return "One is the other’s initials"
    if len(short) >= 6 and _one_slip_apart(short, long):
        return "They are one keystroke apart"
    if len(short_words) == len(long_words) and len(short) >= 4 and long.startswith(short):
        return "One is a longer form of the other"
    return None


def _one_slip_apart(one: str, other: str) -> bool:
    """A letter added, dropped, changed or swapped with the next."""
    same = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), len(one))
    one, other = one[same:], other[same:]
    swapped = one[1:2] + one[:1] + one[2:]
    return one[1:] in (other, other[1:]) or other in (other[:1] + one, swapped)
