"""Pages for a member."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, zip_longest

from bookmarks.core.tags import shareable
from bookmarks.core.urls import is_linkable
from bookmarks.models import Bookmark, Tag
from people.models import User, Viewer
from recommender.core.picks import FriendPick, PagePick
from recommender.core.reasons import Ties, page_reason
from recommender.core.variety import varied
from recommender.models import PAGE_KINDS, Dismissal
from recommender.selectors.shown import shown_by_oldest_members, shown_by_savers
from recommender.selectors.stored import stored_picks, taste_of
from recommender.selectors.ties import ties_to
from recommender.selectors.topics import heaviest_pages

PAGES_PER_TOPIC = 30
MOST_TOPIC_PAGES = 60
ALIKE = 0.15


@dataclass(frozen=True)
class PageSuggestion:
    bookmark: Bookmark  # One that the viewer may see, to show the page by.
    score: float
    reason: str
    like: Bookmark | None = None  # The viewer's own that it resembles.

    @property
    def tags(self) -> list[str]:
        return shareable(self.bookmark.tag_names)

    @property
    def is_linkable(self) -> bool:
        return is_linkable(self.bookmark.url)


def page_suggestions(user: User, limit: int) -> list[PageSuggestion]:
    found = explained(user, [PagePick(*pick) for pick in stored_picks(user, "pages")])
    if len(found) < limit:
        listed = {suggestion.bookmark.page for suggestion in found}
        found += [each for each in _on_topics(user) if each.bookmark.page not in listed]
    return with_variety(user, found, limit)


def with_variety(
    viewer: Viewer, ranked: Sequence[PageSuggestion], limit: int
) -> list[PageSuggestion]:
    """The viewer's own pages count as one host, so that they leave room for new ones."""
    bookmarks = (each.bookmark for each in ranked)
    hosts = [None if each.owner_id == viewer.pk else each.host for each in bookmarks]
    chosen = [ranked[at] for at in varied(hosts, limit)]
    scores = accumulate((each.score for each in chosen), min)
    return [replace(each, score=score) for each, score in zip(chosen, scores, strict=True)]


def explained(user: User, picks: Sequence[PagePick]) -> list[PageSuggestion]:
    """Without the picks that have since been saved, dismissed or hidden, or lost their reason."""
    if not picks:
        return []
    pages = {pick.page for pick in picks}
    own = Bookmark.objects.filter(owner=user, page__in=pages | {each.like_page for each in picks})
    mine = {each.page: each for each in own.only("page", "url", "title")}
    unwanted = mine.keys() | dismissed_pages(user, pages)
    shown = shown_by_savers(
        user, {each.page: each.saver for each in picks if each.page not in unwanted}
    )
    tags = shareable({tag for bookmark in shown.values() for tag in bookmark.tag_names})
    used = Tag.objects.filter(owner=user, name__in=tags, count__gt=0).order_by("-count", "name")
    my_tags, topics = list(used.values_list("name", flat=True)), taste_of(user).topic_names
    picks = [pick for pick in picks if pick.page in shown]
    ties = ties_to(user, [_saver_evidence(pick) for pick in picks], topics)
    suggestions = []
    for pick in picks:
        theirs = shown[pick.page]
        their_tags = set(shareable(theirs.tag_names))
        like = mine.get(pick.like_page or 0) if pick.likeness >= ALIKE else None
        reason = page_reason(
            like=str(like or ""),
            tags=[tag for tag in my_tags if tag in their_tags],
            topics=[tag for tag in topics if tag in their_tags],
            saver="" if theirs.owner.is_discreet else theirs.owner.name,
            ties=ties[pick.saver],
        )
        if reason:
            suggestions.append(PageSuggestion(theirs, pick.score, reason, like))
    return suggestions


def dismissed_pages(viewer: Viewer, among: Collection[int]) -> set[int]:
    dismissals = Dismissal.objects.filter(
        user=viewer.pk or 0, kind__in=PAGE_KINDS, key__in=[str(page) for page in among]
    )
    return set(map(int, dismissals.values_list("key", flat=True)))


def _saver_evidence(pick: PagePick) -> FriendPick:
    pages, tags = filter(None, [pick.shared_page]), filter(None, [pick.shared_tag])
    return FriendPick(pick.saver, pick.score, list(pages), list(tags))


def _on_topics(user: User) -> list[PageSuggestion]:
    """What a newcomer sees until the worker has had a look."""
    topics = taste_of(user).topic_names
    if not (tags := heaviest_pages(topics, PAGES_PER_TOPIC)):
        return []
    # In turns, so that the largest topic does not crowd out the others.
    by_topic = [[page for page in tags if topic in tags[page]] for topic in topics]
    pages = list(dict.fromkeys(page for turn in zip_longest(*by_topic) for page in turn if page))
    saved = Bookmark.objects.filter(owner=user, page__in=pages).values_list("page", flat=True)
    unwanted = {*saved, *dismissed_pages(user, pages)}
    pages = [page for page in pages if page not in unwanted][:MOST_TOPIC_PAGES]
    bookmarks = shown_by_oldest_members(user, pages)
    return [
        PageSuggestion(
            bookmarks[page],
            0.0,
            page_reason(like="", tags=(), topics=tags[page], saver="", ties=Ties()),
        )
        for page in pages
        if page in bookmarks
    ]
