"""Tag suggestions against most-popular, Base-Level Learning and FolkRank."""

from collections import defaultdict

from recommender.core.tags.links import TaggedLink
from recommender.core.tags.protocols import LastPosts, OneLibrary
from recommender.evaluation.experiment import (
    OURS,
    Dataset,
    Report,
    Run,
    Table,
    Unsuitable,
    comparison,
)

SMALLEST_LIBRARY = 20


def run(dataset: Dataset, run: Run) -> Report:
    libraries = libraries_of(dataset)
    largest = max(libraries, key=len, default=[])
    shared = len(libraries) > 1 and len(largest) > 1
    if not shared and len(largest) < SMALLEST_LIBRARY:
        raise Unsuitable(
            f"This needs a library of {SMALLEST_LIBRARY} tagged bookmarks, or several members"
            " with a few each."
        )
    tables = []
    if shared:
        title = f"The last bookmark of each of {len(libraries):,} members"
        tables.append(_measure("community", title, LastPosts(libraries), run))
    if len(largest) >= SMALLEST_LIBRARY:
        replay = OneLibrary(largest)
        title = f"The last {len(replay.hidden)} of a library of {len(largest):,}, in order"
        tables.append(_measure("library", title, replay, run))
    return Report(tables)


def _measure(name: str, title: str, protocol: OneLibrary | LastPosts, run: Run) -> Table:
    run.progress(f"{title}: baselines")
    scores = {method: [score] for method, score in protocol.rivals().items()}
    scores[f"{OURS}, default weights"] = [protocol.ours(None)]
    scores[OURS] = []
    for seed in run.seeds:
        run.progress(f"{title}: fitting with seed {seed}")
        scores[OURS].append(protocol.ours(protocol.fitted(seed)))
    return comparison(name, title, "F1@5", scores)


def libraries_of(dataset: Dataset) -> list[list[TaggedLink]]:
    """Each member's tagged bookmarks, oldest first, or in the file's order where undated."""
    libraries = defaultdict(list)
    for number, post in enumerate(sorted(dataset.posts, key=lambda post: post.time)):
        if post.tags:
            link = TaggedLink(
                url=dataset.urls.get(post.page, ""),
                title=dataset.titles.get(post.page, ""),
                description=dataset.descriptions.get(post.page, ""),
                tags=tuple(dict.fromkeys(post.tags)),
                time=post.time,
                id=number,
                page=post.page,
            )
            libraries[post.user].append(link)
    return list(libraries.values())
