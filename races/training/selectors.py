from django.db.models import Q, QuerySet

from people.models import User, Viewer
from people.relationships import hidden_ids
from races.selectors import circle_ids
from races.training.models import Coaching, Plan, Workout, athlete_ids


def listed_workouts(viewer: Viewer) -> QuerySet[Workout]:
    workouts = Workout.objects.visible_to(viewer).select_related("owner")
    return workouts.defer("profile", "shape").order_by("-started_at", "-pk")


def friends_workouts(viewer: Viewer) -> QuerySet[Workout]:
    return listed_workouts(viewer).filter(owner__in=circle_ids(viewer))


def athletes_workouts(coach: User) -> QuerySet[Workout]:
    return listed_workouts(coach).filter(coach=coach)


def plans_of(user: User) -> QuerySet[Plan]:
    """The member's own plans, and those that they set for their present athletes."""
    plans = Plan.objects.filter(Q(owner=user) | Q(coach=user, owner__in=athlete_ids(user)))
    return plans.select_related("owner", "coach").order_by("-created_at", "-pk")


def coachings_of(user: User) -> QuerySet[Coaching]:
    hidden = hidden_ids(user)
    return (
        Coaching.objects.filter(Q(coach=user) | Q(athlete=user))
        .exclude(Q(coach__in=hidden) | Q(athlete__in=hidden))
        .select_related("coach", "athlete")
        .order_by("accepted", "pk")
    )
