"""Notices what has changed since a generation was built, and decides what to do about it."""

from datetime import timedelta

from django.db.models import Count, F, Q, QuerySet, Sum
from django.utils import timezone

from bookmarks.models import Bookmark, Click, Library
from people.models import Friendship, User
from people.visibility import Visibility
from races.selectors import runners_out
from recommender.models import Generation, Suggestions

SMALL_SITE_BOOKMARKS = 20_000
SMALL_SITE_MEMBERS = 2_000
SHORTEST_REST = timedelta(seconds=10)
LARGE_SITE_REST = timedelta(hours=1)
LARGE_CHANGE = 0.01
# So many runners' reports need the processor that a large site's rebuild would take.
LARGE_RACE = 200
# A large library waits for a lull, or each batch of an import would have it read again.
LARGE_LIBRARY = 10_000
LULL = timedelta(seconds=3)
# A change is stamped a little before its transaction commits.
COMMIT_MARGIN = timedelta(minutes=5)


def members() -> QuerySet[User]:
    return User.objects.filter(is_active=True)


def public_bookmarks() -> QuerySet[Bookmark]:
    return Bookmark.objects.filter(visibility=Visibility.PUBLIC).exclude(
        owner__in=User.objects.filter(is_active=False)
    )


def public_friendships() -> QuerySet[Friendship]:
    """Each once."""
    hidden = User.objects.filter(Q(is_active=False) | Q(is_discreet=True))
    return Friendship.objects.filter(user__lt=F("other")).exclude(
        Q(user__in=hidden) | Q(other__in=hidden)
    )


def public_size() -> int:
    return Library.objects.filter(owner__is_active=True).aggregate(n=Sum("public", default=0))["n"]


def public_fingerprint() -> str:
    """Ids and revisions only grow, so any change moves one of these sums."""
    sums = (
        public_bookmarks().aggregate(Count("pk"), Sum("pk"), Sum("revision")),
        Click.objects.filter(shared__gt=0).aggregate(Sum("shared")),
        public_friendships().aggregate(Count("pk"), Sum("pk")),
        members().filter(is_discreet=True).aggregate(Count("pk"), Sum("pk")),
    )
    return " ".join(str(value or 0) for each in sums for value in each.values())


def is_outdated(generation: Generation) -> bool:
    """A small site follows every public change. A large one goes by the clock, or by bulk."""
    rested = timezone.now() - (generation.finished_at or generation.started_at)
    work = timedelta(seconds=generation.work_seconds)
    if rested < max(SHORTEST_REST, 3 * work):
        return False
    size = public_size()
    is_small = size <= SMALL_SITE_BOOKMARKS and members().count() <= SMALL_SITE_MEMBERS
    has_grown = abs(size - generation.bookmarks) > max(100, LARGE_CHANGE * generation.bookmarks)
    is_time = rested >= max(LARGE_SITE_REST, 50 * work)
    is_due = is_small or ((has_grown or is_time) and runners_out() < LARGE_RACE)
    return is_due and public_fingerprint() != generation.fingerprint


def stamps(users: QuerySet[User]) -> dict[int, str]:
    """Moves with everything of a member's own that bears on their suggestions."""
    rows = users.values_list("pk", "library__revision", "ties_changed_at", "taste__changed_at")
    return {pk: " ".join(map(str, parts)) for pk, *parts in rows.order_by("pk")}


def changed_members(generation: Generation) -> list[int]:
    since = generation.started_at - COMMIT_MARGIN
    recent = (
        members()
        .filter(
            Q(library__changed_at__gte=since)
            | Q(ties_changed_at__gte=since)
            | Q(taste__changed_at__gte=since)
        )
        .exclude(library__size__gt=LARGE_LIBRARY, library__changed_at__gt=timezone.now() - LULL)
    )
    built = Suggestions.objects.filter(generation=generation, user__in=recent)
    used = dict(built.values_list("user", "stamp"))
    return [user for user, stamp in stamps(recent).items() if used.get(user) != stamp]
