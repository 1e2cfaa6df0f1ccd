"""More like this: public pages, and the viewer's own, that resemble one page."""

from itertools import combinations

from django.http import Http404

from bookmarks.core.query import And, Filter, Node, Or, Text
from bookmarks.core.tags import shareable
from bookmarks.models import Bookmark, Cell
from bookmarks.search.matching import Matches
from bookmarks.selectors import own_bookmark, public_bookmarks
from common.core.text import words
from people.models import Viewer
from recommender.core.alike import Labels, Match, most_alike
from recommender.core.reasons import hashtags, listed, quoted
from recommender.selectors.pages import PageSuggestion, dismissed_pages, with_variety
from recommender.selectors.shown import shown_by_oldest_members
from recommender.selectors.topics import heaviest_pages

MOST_TAGS = 5
MOST_WORDS = 5
SHORTEST_WORD = 4
PAGES_PER_TAG = 120
POOL = 40


def similar_pages(viewer: Viewer, page: int, limit: int) -> list[PageSuggestion]:
    saves = Bookmark.objects.visible_to(viewer).filter(page=page)
    seed = own_bookmark(viewer, page) or saves.order_by("owner").first()
    if not seed:
        raise Http404
    cells = Cell.objects.filter(page=page).order_by("-weight", "tag")
    tags = [*shareable(seed.tag_names), *cells.values_list("tag", flat=True)[:MOST_TAGS]]
    wanted = Labels(list(dict.fromkeys(tags)), _title_words(seed))
    public_tags = heaviest_pages(list(wanted.tags)[:MOST_TAGS], PAGES_PER_TAG)
    pool = {
        **_saved_beside(viewer, seed),
        **shown_by_oldest_members(viewer, list(public_tags)[:POOL]),
        **_from_own_library(viewer, wanted),
    }
    own = Bookmark.objects.filter(owner=viewer.pk or 0, page__in=pool).select_related("owner")
    pool |= {bookmark.page: bookmark for bookmark in own}
    unwanted = {page, *dismissed_pages(viewer, pool)}
    candidates = [pool[key] for key in sorted(pool.keys() - unwanted)]
    labels = [
        Labels({*shareable(each.tag_names), *public_tags.get(each.page, ())}, _title_words(each))
        for each in candidates
    ]
    matches = most_alike(wanted, labels)
    return with_variety(
        viewer,
        [PageSuggestion(candidates[each.position], each.cosine, _reason(each)) for each in matches],
        limit,
    )


def _saved_beside(viewer: Viewer, seed: Bookmark) -> dict[int, Bookmark]:
    """An untagged page has no tags to search by, so we look at what else its saver shares."""
    if shareable(seed.tag_names):
        return {}
    latest = public_bookmarks(viewer).filter(owner=seed.owner_id).order_by("-date_added", "-pk")
    return {bookmark.page: bookmark for bookmark in latest.select_related("owner")[: 2 * POOL]}


def _from_own_library(viewer: Viewer, wanted: Labels) -> dict[int, Bookmark]:
    terms: list[Node] = [Filter("tag", tag) for tag in list(wanted.tags)[:MOST_TAGS]]
    terms += [Text(word) for word in sorted(wanted.words, key=len, reverse=True)[:MOST_WORDS]]
    if not (viewer.is_authenticated and terms):
        return {}
    # Those with two of the terms too: the newest with just one may hide all the close ones.
    pairs = [And(pair) for pair in combinations(terms[:MOST_TAGS], 2)]
    queries = [Or(tuple(parts)) for parts in (pairs, terms) if parts]
    ids = [pk for query in queries for pk in Matches(viewer, query).newest_ids(POOL)]
    return {each.page: each for each in Bookmark.objects.filter(pk__in=ids).only("page")}


def _title_words(bookmark: Bookmark) -> list[str]:
    found = dict.fromkeys(words(bookmark.title))
    return [word for word in found if len(word) >= SHORTEST_WORD or not word.isascii()]


def _reason(match: Match) -> str:
    if match.shared.tags:
        return f"Also tagged {hashtags(list(match.shared.tags)[:3])}."
    return f"Its title also has {listed([quoted(word) for word in list(match.shared.words)[:3]])}."
