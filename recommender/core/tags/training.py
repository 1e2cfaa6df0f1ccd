"""Fits rankers by replaying bookmarks: what would have been offered, and what was chosen?"""

import random
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from recommender.core.community import Community
from recommender.core.sparse import columns_of
from recommender.core.tags.habits import Habits
from recommender.core.tags.library import Library
from recommender.core.tags.links import TaggedLink
from recommender.core.tags.public_evidence import LATEST_SAVERS, PagePost
from recommender.core.tags.public_tags import NO_PUBLIC_TAGS, Clustering, PublicTags
from recommender.core.tags.ranker import FEWEST_EXAMPLES, Example, Ranker, fit, own_only
from recommender.core.tags.suggest import Candidates

PERSONAL_EXAMPLES = 1500
SITE_EXAMPLES = 2500
SITE_MEMBERS = 1200
# A member's latest bookmarks stand in for their library while the site's weights are fitted.
SITE_LIBRARY = 500


def fit_personal(library: Library, latest: Sequence[TaggedLink], seed: int = 0) -> Ranker | None:
    """`latest` are the library's newest bookmarks. Nobody else's data takes part."""
    return fit(list(personal_examples(library, latest, seed)), seed)


def personal_examples(
    library: Library, latest: Sequence[TaggedLink], seed: int = 0
) -> Iterator[Example]:
    rows = {link_id: row for row, link_id in enumerate(library.ids.tolist())}
    chance = random.Random(seed)
    # Each example takes a pass over the library, so a huge one gets fewer.
    count = max(PERSONAL_EXAMPLES * 20_000 // max(len(library), 20_000), PERSONAL_EXAMPLES // 4)
    for link in [link for link in latest if link.tags and link.id in rows][-count:]:
        signals, gains = _example(link, Habits(library, rows[link.id]), NO_PUBLIC_TAGS, (), chance)
        yield Example(own_only(signals), gains)


def fit_site(
    public: Community, library_of: Callable[[int], Sequence[TaggedLink]], seed: int = 0
) -> Ranker | None:
    """`library_of` gives a member's latest public, tagged bookmarks, oldest first."""
    if len(public) < FEWEST_EXAMPLES:
        return None
    return fit(list(site_examples(public, library_of, seed)), seed)


def site_examples(
    public: Community, library_of: Callable[[int], Sequence[TaggedLink]], seed: int = 0
) -> Iterator[Example]:
    public = public.with_posts(np.diff(public.post_tags.indptr) > 0)
    held_out = _latest_posts(public)
    # Clustered without the replayed bookmarks, or their own tags would give the answers away.
    tags = Clustering(public.with_posts(~held_out))
    members, counts = np.unique(public.post_users[held_out], return_counts=True)
    chance = random.Random(seed)
    for member, count in zip(members.tolist(), counts.tolist(), strict=True):
        links = library_of(public.users.keys[member])
        library = Library.of(link._replace(id=row) for row, link in enumerate(links))
        for row in range(len(links))[-count:]:
            others = page_posts(public, links[row].page, but_for=member)
            yield _example(links[row], Habits(library, row), tags, others, chance)


def page_posts(public: Community, page: int, but_for: int) -> list[PagePost]:
    """The tags that each other saver gave a page, latest first."""
    if page not in public.pages:
        return []
    posts = columns_of(public.page_posts, public.pages.row(page))
    posts = posts[public.post_users[posts] != but_for]
    posts = posts[np.argsort(public.post_times[posts], kind="stable")[::-1][:LATEST_SAVERS]]
    names, times = public.tags.keys, public.post_times
    return [
        PagePost(sorted(names[tag] for tag in columns_of(public.post_tags, post)), times[post])
        for post in posts
    ]


def _latest_posts(public: Community) -> np.ndarray:
    """An even share of the newest posts of the members who were active last."""
    order = np.lexsort((public.post_times, public.post_users))
    users = public.post_users[order]
    ages = np.searchsorted(users, users, "right") - 1 - np.arange(len(users))
    newest = order[ages == 0]
    active = public.post_users[newest[np.argsort(public.post_times[newest], kind="stable")]]
    sizes = np.bincount(users)[users]
    eligible = np.isin(users, active[-SITE_MEMBERS:]) & (ages < np.minimum(sizes, SITE_LIBRARY) / 2)
    chosen = order[eligible][np.argsort(ages[eligible], kind="stable")[:SITE_EXAMPLES]]
    return np.isin(np.arange(len(public)), chosen)


def _example(
    link: TaggedLink,
    habits: Habits,
    public: PublicTags,
    others: Sequence[PagePost],
    chance: random.Random,
) -> Example:
    """The form is asked at every stage of being filled in, so drafts are left part done."""
    typed = chance.randrange(len(link.tags)) if chance.random() < 1 / 3 else 0
    draft = link._replace(
        tags=tuple(chance.sample(sorted(link.tags), typed)),
        description=chance.choice(("", link.description)),
    )
    candidates = Candidates(draft, habits, public, others)
    # One tag of one matters more to its bookmark than one of ten.
    gain = 0.5 + 1 / (len(link.tags) - typed)
    gains = np.array([gain * (name in link.tags) for name in candidates.names], np.float32)
    return Example(candidates.signals, gains)
