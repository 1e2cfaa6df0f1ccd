"""All of a member's race and training data, for their download, and what outlives them."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from django.db import transaction
from django.db.models import F, Q

from people.models import User
from people.notifications import notify
from people.visibility import Visibility
from races.models import Race, Tracker, TrackPoint
from races.services.organising import REPEATED
from races.services.results import MEASURED
from races.training.models import Coaching, Plan


def takeout(user: User) -> dict[str, Iterable[Any]]:
    points = TrackPoint.objects.filter(track__user=user).order_by("track", "time")
    fixes = points.values("time", "lat", "lon", "accuracy", race=F("track__entry__race"))
    coachings = Coaching.objects.filter(Q(coach=user) | Q(athlete=user))
    workout = ("id", "name", "sport", "visibility", "started_at", "ended_at", "distance_m")
    workout_detail = ("moving_s", "indoor", "virtual", "lead_s", "bests", "profile", "shape")
    return {
        "races_organised": user.races.values("id", *REPEATED, "cancelled"),
        "entries": user.race_entries.values(
            "race", "joined_at", "source", "ruling", *MEASURED, race_name=F("race__name")
        ),
        "invitations": user.race_invitations.values(
            "race", "is_challenge", sent_by=F("sender__username")
        ),
        "points": (
            fix | {"time": datetime.fromtimestamp(fix["time"], UTC)} for fix in fixes.iterator()
        ),
        "trackers": Tracker.objects.filter(user=user).values("created_at", "heard_at"),
        "workouts": user.workouts.order_by("started_at").values(*workout, *workout_detail),
        "plans": Plan.objects.filter(owner=user).values(
            "name", "sport", "created_at", traits=F("steps"), set_by=F("coach__username")
        ),
        "coachings": coachings.values(
            "accepted", coach_name=F("coach__username"), athlete_name=F("athlete__username")
        ),
    }


@transaction.atomic
def erase(user: User) -> None:
    """An organiser's races pass to their first other entrant, so that nobody loses a result."""
    for race in Race.objects.select_for_update().filter(owner=user):
        others = race.entries.exclude(user=user).filter(user__is_demo=user.is_demo)
        if heir := others.order_by("-user__is_active", "joined_at", "pk").first():
            race.owner_id = heir.user_id
            # "Friends" would now mean other people.
            if race.visibility == Visibility.FRIENDS:
                race.visibility = Visibility.PRIVATE
            race.save()
            if not race.is_final:
                text = f"The organiser of {race.name} has left, so it is yours now."
                path = race.get_absolute_url()
                notify([heir.user_id], kind="race_passed", key=race.pk, text=text, path=path)
