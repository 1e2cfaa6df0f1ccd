"""Writing plans, and the coaches who may write them for others."""

from collections.abc import Sequence

from django.db import transaction
from django.urls import reverse

from common.core.text import one_line
from common.errors import Refused
from common.limits import spend
from people.models import User
from people.notifications import notify
from people.relationships import members_visible_to
from races.core.sports import SPORTS
from races.core.trainer import Trait
from races.training.models import DAY_S, Coaching, Plan, athlete_ids

MAX_TRAITS = 50
SHORTEST_TRAIT_M = 50
SLOWEST_MPS = 0.4


@transaction.atomic
def save_plan(
    *,
    user: User,
    name: str,
    sport: str,
    traits: Sequence[Trait],
    athlete: str = "",
    plan: Plan | None = None,
) -> Plan:
    """A new plan is for `athlete`, if one is named, and otherwise for its author."""
    _check_traits(traits, sport)
    plan = plan or _new_plan(user, athlete)
    plan.name, plan.sport, plan.steps = one_line(name), sport, [list(trait) for trait in traits]
    if not plan.name:
        raise Refused("Give the plan a name.", field="name")
    spend("plans", user.pk, "300/hour")
    plan.save()
    text = f"{user.name} set you a plan: {plan.name}."
    notify([plan.owner_id], kind="plan", key=plan.pk, text=text, path=reverse("plans"), actor=user)
    return plan


@transaction.atomic
def offer_coaching(*, coach: User, username: str) -> Coaching:
    athlete = members_visible_to(coach).filter(username__iexact=username).first()
    if not athlete or athlete == coach:
        raise Refused("There is no other member with that username.", field="username")
    spend("offers to coach", coach.pk, "60/hour")
    coaching, _ = Coaching.objects.get_or_create(coach=coach, athlete=athlete)
    text = f"{coach.name} offers to coach you."
    notify([athlete.pk], kind="coach", key=coach.pk, text=text, path=reverse("plans"), actor=coach)
    return coaching


@transaction.atomic
def accept_coach(*, user: User, coaching: Coaching) -> None:
    if coaching.athlete_id != user.pk:
        raise Refused("Only the athlete can accept a coach.")
    coaching.accepted = True
    coaching.save(update_fields=["accepted"])
    text, path = f"{user.name} accepted you as their coach.", reverse("plans")
    notify([coaching.coach_id], kind="coached", key=user.pk, text=text, path=path, actor=user)


def _new_plan(user: User, athlete: str) -> Plan:
    if not athlete or athlete == user.username:
        return Plan(owner=user)
    owner = User.objects.filter(pk__in=athlete_ids(user), username=athlete).first()
    if not owner:
        raise Refused(f"{athlete} has not accepted you as their coach.", field="athlete")
    return Plan(owner=owner, coach=user)


def _check_traits(traits: Sequence[Trait], sport: str) -> None:
    if not 1 <= len(traits) <= MAX_TRAITS:
        raise Refused(f"A plan has between 1 and {MAX_TRAITS} traits.")
    for number, trait in enumerate(traits, 1):
        if not trait.distance_m >= SHORTEST_TRAIT_M:
            raise Refused(f"Trait {number} must be at least {SHORTEST_TRAIT_M} m long.")
        if not SLOWEST_MPS <= trait.speed_mps <= SPORTS[sport].limit_mps(100):
            raise Refused(f"Trait {number} is too slow or too fast for this sport. Check its unit.")
    if sum(trait.seconds for trait in traits) > DAY_S:
        raise Refused("A plan may last 24 hours. Check the unit of its distances.")
