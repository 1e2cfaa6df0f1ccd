"""Ranks a few hundred pages by how like one page they are, quickly enough for a request."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import hypot, log, sqrt
from typing import NamedTuple

WORD_WEIGHT = 0.5
FEWEST_WORDS = 2


class Labels(NamedTuple):
    tags: Collection[str]
    words: Collection[str]


class Match(NamedTuple):
    position: int
    cosine: float
    shared: Labels  # Rarest first.


def most_alike(seed: Labels, candidates: Sequence[Labels]) -> list[Match]:
    """A label that most of the candidates have tells them apart little, so it weighs little."""
    vectors = [_vector(labels) for labels in (seed, *candidates)]
    uses = Counter(label for vector in vectors for label in vector)
    for vector in vectors:
        for label in vector:
            vector[label] *= sqrt(log(1 + len(vectors) / uses[label]))
    wanted, *others = vectors
    matches = []
    for position, vector in enumerate(others):
        common = sorted(wanted.keys() & vector.keys(), key=lambda label: (uses[label], label))
        tags = [name for is_tag, name in common if is_tag]
        words = [name for is_tag, name in common if not is_tag]
        if tags or len(words) >= FEWEST_WORDS:
            product = sum(wanted[label] * vector[label] for label in common)
            cosine = product / hypot(*wanted.values()) / hypot(*vector.values())
            matches.append(Match(position, round(cosine, 4), Labels(tags, words)))
    return sorted(matches, key=lambda match: -match.cosine)


def _vector(labels: Labels) -> dict[tuple[bool, str], float]:
    tags = {(True, tag): 1.0 for tag in labels.tags}
    return tags | {(False, word): WORD_WEIGHT for word in labels.words}
