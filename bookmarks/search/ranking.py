"""Ranking a search by RATC weight, one result a page.

Weighing every match would take time in proportion to the library. So only a shortlist is
weighed: the newest matches that carry the most of the searched tags, and the matches that other
savers or clicks have raised above those.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import combinations
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from bookmarks.core.query import (
    And,
    Filter,
    Node,
    Or,
    Text,
    all_of,
    any_of,
    required_tags,
    searched_tags,
)
from bookmarks.models import MAX_SHARED_CLICKS, Bookmark, Cell, Click, Tag
from bookmarks.search.matching import Matches, Scope
from bookmarks.search.weights import weights_for
from common.compiled import spelt_out
from common.paging import PAGE_SIZE

MAX_RESULTS = 3_000
DEPTHS = (PAGE_SIZE, 5 * PAGE_SIZE, 25 * PAGE_SIZE, MAX_RESULTS)
MAX_WEIGHED_TAGS = 8
MAX_OPTIONAL_TAGS = 4
# For a search of several tags, how many of each one's heaviest pages are weighed at least.
HEAVIEST_PER_TAG = 200
FEW_MATCHES = 400
# Of the pages that only one account vouches for, this many keep their place; the rest follow
# everyone else's, so that a flood from one account cannot fill the results.
PLACES_PER_ACCOUNT = 3


class Result(NamedTuple):
    bookmark: Bookmark
    weight: int


class Ranking(NamedTuple):
    results: list[Result]
    tags: list[str]
    has_more: bool


class _Candidate(NamedTuple):
    pk: int
    page: int
    owner: int
    added: datetime


class _Placed(NamedTuple):
    candidate: _Candidate
    weight: int
    is_crowding: bool


def weighed_tags(query: Node) -> list[str]:
    return searched_tags(query)[:MAX_WEIGHED_TAGS]


def rank(matches: Matches, *, limit: int, offset: int = 0) -> Ranking:
    tags = weighed_tags(matches.query)
    end = min(offset + limit, MAX_RESULTS)
    placed = _in_order(matches, tags, end)
    shown = placed[offset:end]
    bookmarks = _one_for_each_page(matches, [place.candidate for place in shown])
    results = [
        Result(bookmarks[place.candidate.page], place.weight)
        for place in shown
        if place.candidate.page in bookmarks
    ]
    return Ranking(results, tags, has_more=len(placed) > end and end < MAX_RESULTS)


def _in_order(matches: Matches, tags: list[str], end: int) -> list[_Placed]:
    """The first `end` results, and at least one more if there is one.

    A longer shortlist can order ties differently. So each depth keeps what the one before it
    settled, or turning the page would repeat some results and skip others.
    """
    if (all_of_them := _if_few(matches)) is not None:
        return _place(matches, tags, all_of_them)
    settled: dict[int, _Placed] = {}
    for depth in DEPTHS:
        best = _best(matches, tags, depth)
        placed = [*settled.values(), *(it for it in best if it.candidate.page not in settled)]
        if end <= depth or len(placed) <= depth:
            break
        settled = {it.candidate.page: it for it in placed[:depth]}
    return placed


def _best(matches: Matches, tags: list[str], depth: int) -> list[_Placed]:
    shortlist = _shortlist(matches, tags, depth + 1)
    placed = _place(matches, tags, shortlist)
    crowders = {place.candidate.owner for place in placed[:depth] if place.is_crowding}
    if crowders and len(shortlist) > depth:
        others = matches.filtered(~Q(owner__in=crowders))
        placed = _place(matches, tags, _shortlist(others, tags, depth + 1) | shortlist)
    return placed


def _if_few(matches: Matches) -> dict[int, _Candidate] | None:
    """Friends seldom have many matches, and then one query for all beats a shortlist."""
    if matches.scope != Scope.FRIENDS or matches.has_many:
        return None
    ids = matches.newest_ids(FEW_MATCHES)
    return _candidates(ids) if len(ids) < FEW_MATCHES else None


def _shortlist(matches: Matches, tags: list[str], depth: int) -> dict[int, _Candidate]:
    found: dict[int, _Candidate] = {}
    for tier in _tiers(matches, tags):
        # Only in one's own library is each page sure to come once.
        batch, unseen = depth if matches.is_own else 2 * depth, tier
        while len(found) < depth:
            ids = unseen.newest_ids(batch)
            found = _candidates(ids) | found
            if len(ids) < batch:
                break
            # Several bookmarks had one page, so look further.
            batch, unseen = batch * 2, tier.filtered(~Q(page__in=spelt_out(found)))
    if len(found) >= depth:
        raised = [pk for tag in tags for pk in _raised(matches, tag, depth, len(tags))]
        found = _candidates(raised) | found
    return found


def _tiers(matches: Matches, tags: list[str]) -> Iterator[Matches]:
    """The matches that carry all of the searched tags, then at least one fewer, and so on."""
    optional = [tag for tag in tags if tag not in required_tags(matches.query)]
    if optional and matches.is_own:
        known = Tag.objects.filter(owner=matches.viewer.pk or 0, name__in=optional)
        optional = list(known.values_list("name", flat=True))
    optional = optional[:MAX_OPTIONAL_TAGS]
    for count in range(len(optional), 0, -1):
        groups = list(combinations(optional, count))
        enough = any_of([all_of([Filter("tag", tag) for tag in group]) for group in groups])
        if all(_follows_from(matches.query, group) for group in groups):
            yield replace(matches, query=enough)
        else:
            yield matches.narrowed(enough)
    yield matches


def _follows_from(query: Node, tags: Collection[str]) -> bool:
    """Whether every bookmark with these tags matches. A tag's words are indexed as words too."""
    match query:
        case And(parts):
            return all(_follows_from(part, tags) for part in parts)
        case Or(parts):
            return any(_follows_from(part, tags) for part in parts)
        case Filter("tag", name):
            return name in tags
        case Text(text):
            # Only a plain word: others can be split one way as a tag, and another way as text.
            return text.isascii() and text.rstrip("*").isalnum() and text.lower() in tags
    return False


def _raised(matches: Matches, tag: str, depth: int, tag_count: int) -> list[int]:
    viewer = matches.viewer.pk or 0
    cells = Cell.objects.filter(tag=tag)
    # One other saver is enough to raise a private bookmark.
    cells = cells.exclude(weight=1, savers=viewer) if matches.is_own else cells.filter(weight__gt=1)
    if tag_count > 1:
        depth = max(depth, HEAVIEST_PER_TAG)
    clicks = Click.objects.filter(user=viewer, tag=tag, own__gt=0)
    is_open = matches.scope == Scope.EVERYONE and not matches.also
    walk = matches.has_many or (is_open and _follows_from(matches.query, [tag]))
    # In the whole order of an index, so that ties fall the same way whatever the plan.
    heaviest = cells.order_by("-weight", "-savers", "-page")
    return [
        *_matching(heaviest, matches, depth, walk=walk),
        *_matching(clicks.order_by("-own", "-page"), matches, depth, walk=True),
    ]


def _matching(
    rows: QuerySet[Cell] | QuerySet[Click], matches: Matches, depth: int, *, walk: bool
) -> list[int]:
    """A match on each of the first rows' pages that has one.

    `walk` tries the rows in turn. A join instead lets the database start from the matches.
    """
    if not rows.exists():
        return []
    if (few := matches.few) is not None:
        on_pages = rows.filter(page__in=spelt_out(set(few.values())))
        pages = set(on_pages.values_list("page", flat=True)[:depth])
        saves = Bookmark.objects.filter(pk__in=spelt_out(pk for pk in few if few[pk] in pages))
        # For each page, the one that the subquery below would meet first.
        return list(dict(saves.order_by("visibility", "-owner").values_list("page", "pk")).values())
    on_page = matches.row_by_row.filter(page=OuterRef("page"))
    found = rows.annotate(match=Subquery(on_page.values("pk")[:1]))
    found = found.filter(Q(match__isnull=False) if walk else Exists(on_page))
    return list(found.values_list("match", flat=True)[:depth])


def _candidates(ids: list[int]) -> dict[int, _Candidate]:
    rows = Bookmark.objects.filter(pk__in=spelt_out(ids)).order_by("date_added", "pk")
    return {
        row[1]: _Candidate(*row) for row in rows.values_list("pk", "page", "owner", "date_added")
    }


def _place(matches: Matches, tags: list[str], shortlist: dict[int, _Candidate]) -> list[_Placed]:
    weights = weights_for(matches.viewer, list(shortlist), tags)
    weight_of = {page: weights.of(page, tags) for page in shortlist}
    one_accounts_most = (1 + MAX_SHARED_CLICKS) * len(tags)
    taken: Counter[int] = Counter()
    placed = []
    for candidate in sorted(
        shortlist.values(), key=lambda it: (weight_of[it.page], it.added, it.pk), reverse=True
    ):
        weight = weight_of[candidate.page]
        alone = (
            0 < weight <= one_accounts_most
            and candidate.page not in weights.with_several_savers
            and candidate.owner != matches.viewer.pk
        )
        taken[candidate.owner] += alone
        placed.append(
            _Placed(candidate, weight, alone and taken[candidate.owner] > PLACES_PER_ACCOUNT)
        )
    return sorted(placed, key=lambda place: (place.weight == 0, place.is_crowding))


def _one_for_each_page(matches: Matches, candidates: list[_Candidate]) -> dict[int, Bookmark]:
    """The viewer's own bookmark, or else that of the longest-standing member: a newcomer cannot
    retitle a popular page."""
    ids = [candidate.pk for candidate in candidates]
    if matches.is_own:
        return {bookmark.page: bookmark for bookmark in matches.fetch(ids)}
    on_page = matches.row_by_row.filter(page=OuterRef("page")).values("pk")
    chosen = Bookmark.objects.filter(pk__in=ids).annotate(
        chosen=Coalesce(
            Subquery(on_page.filter(owner=matches.viewer.pk or 0)[:1]),
            Subquery(on_page.order_by("-visibility", "owner")[:1]),
        )
    )
    found = matches.fetch(list(chosen.values_list("chosen", flat=True)))
    return {bookmark.page: bookmark for bookmark in found}
