"""Races, results, talk about them, and training."""

from dataclasses import asdict
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from people.models import User
from races.core.progress import MARKS
from races.core.workout import summarise
from races.demo_runners import covered_m, made_up_point
from races.models import Entry, Race
from races.sharing.models import Cheer, Comment, Post
from races.sharing.wording import member_facts
from races.training.models import Plan, Workout
from races.training.workouts import add_workout

RACES = 4_000
LARGEST_FIELD = 1_000
WORKOUTS = 40_000
LONGEST_DIARY = 3_000
POSTS = 200
DISTANCE_M = 10_000


def add_races(size: float, rng: Random) -> None:
    """The first race has the largest field, and the first member enters one race in ten."""
    members = list(User.objects.filter(is_active=True).order_by("pk"))
    now = timezone.now()
    for number in range(round(RACES * size)):
        days = rng.uniform(-1500, 60) if number else -3
        if number:
            field = rng.sample(members[1:], min(rng.randint(3, 40), len(members) - 1))
        else:
            field = rng.sample(members[1:], round(LARGEST_FIELD * size) - 1)
        field += members[:1] * (number % 10 == 0)
        race = _add_race(number, field, now + timedelta(days), rng)
        if number < POSTS * size and race.visibility == "public":
            facts = member_facts(field[0], race)
            Post.objects.create(
                owner=field[0], race=race, digest=facts.digest, frozen=asdict(facts)
            )
    _add_training(members, size, rng)


def _add_race(number: int, field: list[User], start: datetime, rng: Random) -> Race:
    is_run = start < timezone.now() - timedelta(hours=3)
    race = Race.objects.create(
        owner=field[0],
        name=f"{rng.choice(['Harbour', 'Forest', 'River', 'City'])} run {number}",
        distance_m=DISTANCE_M,
        starts_at=start,
        ends_at=start + timedelta(hours=2),
        visibility=rng.choice(["public", "public", "friends", "private"]) if number else "public",
        announced=Race.Announced.FINAL if is_run else Race.Announced.NOTHING,
    )
    entries = [Entry(race=race, user=runner) for runner in field]
    for entry in entries if is_run else []:
        time_s = rng.uniform(2200, 4500)
        entry.started_at, entry.distance_m, entry.time_s = start, DISTANCE_M, time_s
        entry.marks = [round(time_s * mark / MARKS, 1) for mark in range(1, MARKS + 1)]
        entry.finished = True
    Entry.objects.bulk_create(entries)
    Cheer.objects.bulk_create(Cheer(race=race, user=fan) for fan in field[::2])
    Comment.objects.bulk_create(Comment(race=race, owner=fan, text="Go!") for fan in field[::4])
    return race


def _add_training(members: list[User], size: float, rng: Random) -> None:
    now = timezone.now()
    readings = [(now.timestamp() - 4000 + s, covered_m(1, s, 3)) for s in range(0, 3000, 20)]
    summary = summarise(readings, [made_up_point(*reading) for reading in readings], "running")
    add_workout(owner=members[0], summary=summary, name="Run", sport="running", visibility="public")
    model = Workout.objects.values("name", "sport", "distance_m", "moving_s", "profile", "bests")[0]
    owners = members[:1] * round(LONGEST_DIARY * size)
    owners += rng.choices(members, k=round(WORKOUTS * size) - len(owners))
    starts = sorted(now - timedelta(rng.uniform(1, 3000)) for _ in owners)
    rng.shuffle(owners)
    Workout.objects.bulk_create(
        (
            Workout(
                owner=owner,
                visibility=owner.default_visibility,
                started_at=start,
                ended_at=start + timedelta(hours=1),
                **model,
            )
            for owner, start in zip(owners, starts, strict=True)
        ),
        batch_size=500,
    )
    Plan.objects.bulk_create(
        Plan(owner=owner, name="Steady", steps=[[5000, 3]]) for owner in members[::4]
    )
