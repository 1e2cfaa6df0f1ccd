"""Tags to offer beside a search for other tags."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from recommender.core.tags.habits import Habits
from recommender.core.tags.links import TAG
from recommender.core.tags.own_tags import ROW_MASK
from recommender.core.tags.public_tags import CLUSTER_BOOST, Neighbour, PublicTags
from recommender.core.tags.reasons import related_reason
from recommender.core.tags.spelling import spelling_key
from recommender.core.tags.suggest import Suggestion


def related_in_public(tags: Sequence[str], public: PublicTags) -> list[Suggestion]:
    """Neighbours in the tag graph, with those of the same cluster favoured.

    Only those linked to the most of `tags` are kept, so `apple pie` leads to `baking` and
    not to `iphone`.
    """
    found = public.neighbours({spelling_key(tag) for tag in tags})
    links: dict[str, list[tuple[float, str, Neighbour]]] = defaultdict(list)
    for tag in tags:
        for near in found.get(tag, ()):
            if near.name not in tags:
                strength = near.cosine * (1 if near.same_cluster else 1 / CLUSTER_BOOST)
                links[near.name].append((strength, tag, near))
    widest = max(map(len, links.values()), default=0)
    related = []
    for name, ties in links.items():
        if len(ties) == widest:
            _, tag, near = max(ties)
            score = round(sum(strength for strength, _, _ in ties) / len(tags), 4)
            related.append(Suggestion(name, score, related_reason(tag, near.same_cluster)))
    return sorted(related, key=lambda found: (-found.score, found.tag))


def related_in_library(tags: Sequence[str], habits: Habits, limit: int) -> list[Suggestion]:
    """The cosine between the bookmarks that have all of `tags` and those of each other tag."""
    library, tags = habits.library, [tag for tag in tags if habits.used(tag)]
    rows = np.arange(len(library))
    for start, stop in zip(*library.spans([TAG + tag for tag in tags], len(library)), strict=True):
        having = (library.postings[start:stop] & ROW_MASK).astype(np.intp)
        rows = np.intersect1d(rows, having, assume_unique=True)
    if not tags or not len(rows):
        return []
    shared = np.bincount(library.post_tags[rows].indices, minlength=habits.width)
    shared[library.vocabulary.rows(tags)] = 0
    # The added 1 keeps a tag that was used just once from looking like a close relative.
    cosines = shared / np.sqrt(len(rows) * (habits.uses + 1))
    total = "one bookmark" if len(rows) == 1 else f"{len(rows):,} bookmarks"
    return [
        Suggestion(
            library.vocabulary.keys[number],
            round(float(cosines[number]), 4),
            f"On {f'{shared[number]:,} of ' if len(rows) > 1 else ''}your {total}"
            f" tagged {' and '.join(tags)}",
        )
        for number in habits.strongest(cosines, limit)
    ]
