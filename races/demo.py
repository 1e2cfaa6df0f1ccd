"""Made-up races, workouts and plans. Deleting the members takes all of it away."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random
from typing import Any

from django.utils import timezone

from people.models import User
from people.visibility import Visibility
from races import demo_runners
from races.core.geo import Point
from races.core.progress import measure
from races.core.trainer import Trait
from races.core.workout import summarise
from races.demo_runners import covered_m, made_up_point, speed_of
from races.models import Entry, Race
from races.services import results
from races.sharing import demo as sharing_demo
from races.tasks import move_demo_runners
from races.training import plans
from races.training.workouts import add_workout

FIELD = 12
STEP_S = 20
WORKOUT_NAMES = ["Easy run", "Along the river", "Hill repeats", "Lunch loop", "Through the woods"]


def add(members: Sequence[User], rng: Random) -> None:
    """The first member is the one who logs in."""
    me, others = members[0], list(members[1:FIELD])
    captain, field = others[0], [me, *others]
    now = timezone.now().replace(microsecond=0)
    morning = now.replace(hour=9, minute=0, second=0)

    live = _race(captain, field, demo_runners.LIVE_RACE_NAME, 10_000, now - demo_runners.HEAD_START)
    _describe(live, "Old harbour", "The club's flat, fast 10K. Run it here or wherever you are.")
    demo_runners.keep_running(captain.pk)
    move_demo_runners.enqueue(captain.pk)

    soon = _race(me, field[:7], "Park 5K", 5000, morning + timedelta(2), max_participants=20)
    _describe(soon, "North gate of the park", "All paces welcome, and coffee afterwards.")
    half = _race(
        captain, others[:8], "Club half marathon", 21_097.5, morning + timedelta(23), hours=3
    )
    _describe(half, "", "One start, many cities: our members abroad race with us.")
    _race(
        others[-1],
        others[-4:],
        "Coast road time trial",
        40_000,
        morning + timedelta(9),
        sport="cycling",
    )
    _race(
        captain,
        others[:3],
        "Mile of the week",
        1609.3,
        morning + timedelta(4),
        hours=168,
        mass_start=False,
    )
    half.invitations.create(user=me, sender=captain, is_challenge=True)

    for name, distance_m, days in [("Riverside 5K", 5000, 1), ("Lighthouse 10K", 10_000, 15)]:
        _finished(_race(captain, field, name, distance_m, morning - timedelta(days, hours=3)), rng)

    for member, count in [(me, 30), *((other, 2) for other in others[:5])]:
        for days in rng.sample(range(2, 3 * count), count):
            _workout(member, morning - timedelta(days, hours=-8), rng)
    _plans(me, captain)
    sharing_demo.add(members, rng)


def _race(
    owner: User,
    runners: Sequence[User],
    name: str,
    distance_m: float,
    starts_at: datetime,
    hours: float = 1.5,
    **fields: Any,
) -> Race:
    race = Race.objects.create(
        owner=owner,
        name=name,
        distance_m=distance_m,
        starts_at=starts_at,
        ends_at=starts_at + timedelta(hours=hours),
        visibility=Visibility.PUBLIC,
        **fields,
    )
    Entry.objects.bulk_create(Entry(race=race, user=runner) for runner in runners)
    return race


def _describe(race: Race, place: str, description: str) -> None:
    race.place, race.description = place, description
    race.save()


def _made_up_run(
    start: datetime, distance_m: float, speed_mps: float, rng: Random
) -> tuple[list[tuple[float, float]], list[Point]]:
    seed, moments = rng.randrange(1000), range(0, int(distance_m / speed_mps), STEP_S)
    readings = [(start.timestamp() + s, covered_m(seed, s, speed_mps)) for s in moments]
    return readings, [made_up_point(*reading) for reading in readings]


def _finished(race: Race, rng: Random) -> None:
    for entry in race.entries.all():
        speed = speed_of(entry.user_id) * rng.uniform(0.95, 1.1)
        _, points = _made_up_run(race.starts_at, 1.1 * race.distance_m, speed, rng)
        results.record(entry, measure(race.course, points))


def _workout(owner: User, start: datetime, rng: Random) -> None:
    speed = speed_of(owner.pk) * rng.uniform(0.8, 0.98)
    readings, points = _made_up_run(start, rng.uniform(5000, 13_000), speed, rng)
    add_workout(
        owner=owner,
        summary=summarise(readings, points, "running"),
        name=rng.choice(WORKOUT_NAMES),
        sport="running",
        visibility=Visibility.FRIENDS,
    )


def _plans(me: User, coach: User) -> None:
    easy, fast = 10 / 3.6, 14 / 3.6
    plans.save_plan(user=me, name="Steady 5K", sport="running", traits=[Trait(5000, 11 / 3.6)])
    plans.accept_coach(user=me, coaching=plans.offer_coaching(coach=coach, username=me.username))
    traits = [Trait(1500, easy), *[Trait(800, fast), Trait(400, easy)] * 3]
    plans.save_plan(user=coach, athlete=me.username, name="3 × 800", sport="running", traits=traits)
