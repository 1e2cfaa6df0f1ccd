"""Lists of races."""

from datetime import date, datetime, time, timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from common.core.text import fold
from people.facebook.selectors import facebook_friend_ids
from people.models import User, Viewer
from people.relationships import Ids, friend_ids, hidden_ids
from races.models import PROVISIONAL_FOR, Entry, Invitation, Race, RaceQuerySet, Status

MAX_SEARCH_WORDS = 10
AROUND_A_START = timedelta(minutes=10)
LONGEST_OUTING = timedelta(hours=6)


def circle_ids(viewer: Viewer) -> Ids:
    """Whose races the Friends dashboard and "friends who joined" show. It grants no access."""
    return friend_ids(viewer).union(facebook_friend_ids(viewer), all=True)


def with_counts(races: RaceQuerySet, viewer: Viewer) -> RaceQuerySet:
    """Adds `entrants`, `friends_entered` and `joined`."""
    entries = Entry.objects.filter(race=OuterRef("pk"))

    def count(rows: QuerySet[Entry]) -> Coalesce:
        return Coalesce(Subquery(rows.values("race").annotate(n=Count("pk")).values("n")), 0)

    return races.select_related("owner").annotate(
        entrants=count(entries),
        friends_entered=count(entries.filter(user__in=circle_ids(viewer))),
        joined=Exists(entries.filter(user=viewer.pk or 0)),
    )


def search_races(
    viewer: Viewer,
    *,
    q: str = "",
    sport: str = "",
    status: str = "",
    date_from: date | None = None,
    date_to: date | None = None,
    min_distance_m: float | None = None,
    max_distance_m: float | None = None,
    friends: bool = False,
    mine: bool = False,
) -> RaceQuerySet:
    """Races to come are soonest first; any other list is latest first."""
    races = with_counts(Race.objects.visible_to(viewer), viewer)
    zone = timezone.get_current_timezone()
    for word in fold(q).split()[:MAX_SEARCH_WORDS]:
        races = races.filter(search_text__contains=word)
    if sport:
        races = races.filter(sport=sport)
    if status:
        races = races.with_status(status)
    if date_from and date_from.year > date.min.year:
        races = races.filter(ends_at__gte=datetime.combine(date_from, time.min, zone))
    if date_to and date.min.year < date_to.year < date.max.year:
        races = races.filter(starts_at__lte=datetime.combine(date_to, time.max, zone))
    if min_distance_m is not None:
        races = races.filter(distance_m__gte=min_distance_m)
    if max_distance_m is not None:
        races = races.filter(distance_m__lte=max_distance_m)
    if friends:
        races = races.filter(
            pk__in=Entry.objects.filter(user__in=circle_ids(viewer)).values("race")
        )
    if mine:
        entered = Entry.objects.filter(user=viewer.pk or 0).values("race")
        races = races.filter(Q(pk__in=entered) | Q(owner=viewer.pk or 0))
    return races.order_by("starts_at" if status == Status.FUTURE else "-starts_at", "pk")


def next_race(viewer: Viewer) -> Race | None:
    """The soonest race that the viewer has still to run."""
    waiting = Entry.objects.filter(user=viewer.pk or 0).exclude(_finished()).values("race")
    races = Race.objects.visible_to(viewer).filter(cancelled=False, ends_at__gt=timezone.now())
    return races.filter(pk__in=waiting).order_by("starts_at").first()


def runners_out() -> int:
    """How many are racing now, or lining up for a mass start."""
    now = timezone.now()
    about_now = now - AROUND_A_START, now + AROUND_A_START
    lining_up = Q(race__mass_start=True, race__starts_at__range=about_now)
    entries = Entry.objects.filter(race__ends_at__gt=now, race__cancelled=False)
    still_going = entries.filter(finished=False, stopped=False)
    return still_going.filter(lining_up | Q(started_at__gt=now - LONGEST_OUTING)).count()


def open_invitations(viewer: Viewer) -> QuerySet[Invitation]:
    hidden = hidden_ids(viewer)
    return (
        Invitation.objects.filter(user=viewer.pk or 0)
        .filter(race__cancelled=False, race__ends_at__gt=timezone.now())
        .exclude(race__in=Entry.objects.filter(user=viewer.pk or 0).values("race"))
        .exclude(Q(sender__in=hidden) | Q(race__owner__in=hidden))
        .select_related("race", "sender")
        .order_by("race__starts_at")
    )


def friends_in(race: Race, viewer: Viewer) -> QuerySet[User]:
    friends = User.objects.filter(pk__in=circle_ids(viewer), is_active=True)
    return friends.filter(race_entries__race=race).order_by("username")


def friends_to_invite(race: Race, user: User) -> QuerySet[User]:
    return (
        User.objects.filter(pk__in=friend_ids(user), is_active=True)
        .exclude(pk__in=race.entries.values("user"))
        .exclude(pk__in=race.invitations.values("user"))
        .order_by("username")
    )


def friends_results(viewer: Viewer) -> QuerySet[Entry]:
    final = Q(race__ends_at__lte=timezone.now() - PROVISIONAL_FOR)
    return (
        Entry.objects.filter(user__in=circle_ids(viewer), user__is_active=True)
        .filter(_finished())
        .filter(race__in=Race.objects.visible_to(viewer).filter(cancelled=False))
        .exclude(ruling=Entry.Ruling.REJECTED)
        .exclude(final, flag=Entry.Flag.PACE, ruling="")
        .select_related("race", "user")
        .order_by("-started_at")
    )


def _finished() -> Q:
    """As `Standing.settle` decides it: a track that is just short finishes once it has ended."""
    ended = Q(stopped=True) | Q(race__ends_at__lte=timezone.now())
    return Q(finished=True) | (Q(short_finish_s__isnull=False) & ended)
