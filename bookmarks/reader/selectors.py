from django.db.models import Count, Prefetch, QuerySet

from bookmarks.models import Bookmark
from bookmarks.reader.core.verdicts import State
from bookmarks.reader.models import STATES, Consent, LinkCheck
from bookmarks.selectors import library_of
from people.models import User

TROUBLES = (State.DEAD, State.MOVED, State.MISSING, State.UNKNOWN)


def consent_of(owner: User) -> Consent:
    return Consent.objects.filter(owner=owner).first() or Consent(owner=owner)


def state_counts(owner: User) -> dict[str, int]:
    checks = LinkCheck.objects.filter(owner=owner).exclude(state=State.WAITING)
    counts = dict.fromkeys(STATES, 0) | dict(checks.values_list("state").annotate(Count("state")))
    # Imports that wait for consent are not in the queue at all.
    counts[State.WAITING] = library_of(owner).size - sum(counts.values())
    return counts


def checks_of(owner: User) -> QuerySet[LinkCheck]:
    # With a join, every bookmark would be read before the page is cut.
    bookmarks = Prefetch("bookmark", Bookmark.objects.defer("notes"))
    return LinkCheck.objects.filter(owner=owner.pk or 0).prefetch_related(bookmarks).order_by("-pk")


def check_of(bookmark: Bookmark) -> LinkCheck:
    check = LinkCheck.objects.filter(pk=bookmark.pk).first() or LinkCheck()
    check.bookmark = bookmark
    return check
