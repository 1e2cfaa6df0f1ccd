"""Keeps each library's snapshot and personal weights close to the library itself."""

from bookmarks.models import Bookmark
from bookmarks.models import Library as LibraryTotals
from common.jobs import job
from recommender.tags.models import LearnedLibrary

SMALLEST_LIBRARY = 100
MOST_CHANGES = 500


def learn_if_behind(totals: LibraryTotals) -> None:
    """Asks the worker, once a tenth of the library or MOST_CHANGES bookmarks have changed."""
    learned = LearnedLibrary.objects.filter(pk=totals.pk).values_list("revision", "size").first()
    if not learned and totals.size < SMALLEST_LIBRARY:
        return
    revision, size = learned or (0, 0)
    enough = min(size // 10 + 1, MOST_CHANGES)
    written = Bookmark.objects.filter(owner=totals.pk, revision__gt=revision)[:enough].count()
    is_behind = max(written, size - totals.size) >= enough
    under_way = learn_library.rows().filter(key=totals.pk).exclude(due_at=None, leased_until=None)
    if is_behind and not under_way.exists():
        learn_library.enqueue(totals.pk)


@job(lane="rebuild")
def learn_library(owner: str) -> None:
    from recommender.core.tags.library import Library
    from recommender.core.tags.training import fit_personal
    from recommender.tags.links import newest_links

    # Read first, so that a change made meanwhile counts as newer than the snapshot.
    if not (totals := LibraryTotals.objects.filter(pk=int(owner)).first()):
        return
    links = newest_links(Bookmark.objects.filter(owner=totals.pk))
    library = Library.of(links)
    ranker = fit_personal(library, links)
    LearnedLibrary(
        owner_id=totals.pk,
        revision=totals.revision,
        size=len(library),
        ranker=ranker and ranker.to_json(),
        snapshot=library.to_bytes(),
    ).save()
