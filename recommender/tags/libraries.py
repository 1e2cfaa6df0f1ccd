"""Each process's copy of the libraries in use, brought up to date at every read."""

from collections import OrderedDict
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from threading import Lock

from bookmarks.models import Bookmark
from bookmarks.models import Library as LibraryTotals
from people.models import User
from recommender.core.tags.habits import Habits
from recommender.core.tags.library import Library
from recommender.core.tags.merges import Merge, find_merges
from recommender.core.tags.ranker import Ranker
from recommender.core.tags.topics import Topic, own_topics
from recommender.tags.links import newest_links
from recommender.tags.models import LearnedLibrary
from recommender.tags.tasks import learn_if_behind

KEPT_MEMBERS = 200
KEPT_BOOKMARKS = 250_000
# Straight after a huge import, the newest bookmarks stand in until the worker has indexed all.
MOST_CATCHING_UP = 12_000


@dataclass(frozen=True)
class Learned:
    habits: Habits
    ranker: Ranker | None = None
    revision: int = 0
    learned_at: datetime | None = None

    @cached_property
    def merges(self) -> list[Merge]:
        return find_merges(self.habits)

    @cached_property
    def topics(self) -> list[Topic]:
        return own_topics(self.habits)


_kept: OrderedDict[tuple[int, datetime], Learned] = OrderedDict()
_lock = Lock()


def learned_from(owner: User) -> Learned:
    """The worker's snapshot, plus whatever any process has written since."""
    snapshots = LearnedLibrary.objects.filter(pk=owner.pk)
    learned_at = snapshots.values_list("learned_at", flat=True).first()
    totals = LibraryTotals.objects.filter(pk=owner.pk).first() or LibraryTotals(owner=owner)
    key = owner.pk, owner.date_joined  # A restored backup may give an id to somebody else.
    known = _kept.get(key)
    if not known or known.learned_at != learned_at or known.revision > totals.revision:
        known = _from_snapshot(snapshots.first())
    if known.revision < totals.revision:
        known = _caught_up(known, totals)
        learn_if_behind(totals)
    _keep(key, known)
    return known


def _from_snapshot(stored: LearnedLibrary | None) -> Learned:
    if not stored:
        return Learned(Habits(Library()))
    habits = Habits(Library.from_bytes(bytes(stored.snapshot)))
    return Learned(habits, Ranker.from_json(stored.ranker), stored.revision, stored.learned_at)


def _caught_up(known: Learned, totals: LibraryTotals) -> Learned:
    bookmarks = Bookmark.objects.filter(owner=totals.pk)
    changed = newest_links(bookmarks.filter(revision__gt=known.revision), MOST_CATCHING_UP)
    library = known.habits.library.saving(changed)
    if len(library) != totals.size:
        library = library.keeping(list(bookmarks.values_list("pk", flat=True)))
    return replace(known, habits=Habits(library), revision=totals.revision)


def _keep(key: tuple[int, datetime], known: Learned) -> None:
    with _lock:
        _kept[key] = known
        _kept.move_to_end(key)
        while len(_kept) > 1 and (
            len(_kept) > KEPT_MEMBERS
            or sum(len(kept.habits.library) for kept in _kept.values()) > KEPT_BOOKMARKS
        ):
            _kept.popitem(last=False)
