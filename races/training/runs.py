"""Running a plan against the virtual trainer."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from common.errors import Conflict, Refused
from common.limits import spend
from people.models import User
from races.core.geo import Point
from races.core.progress import Tally
from races.core.trainer import lead
from races.core.workout import summarise
from races.models import Track
from races.services import tracks
from races.training.models import Plan, PlanRun
from races.training.workouts import add_workout

ABANDONED_AFTER = timedelta(days=3)


@transaction.atomic
def start_run(*, user: User, plan: Plan) -> PlanRun:
    if plan.owner_id != user.pk:
        raise Refused("This plan is for your athlete to run.")
    spend("runs", user.pk, "100/hour")
    copied = {name: getattr(plan, name) for name in ("name", "sport", "steps", "coach_id")}
    return PlanRun.objects.create(owner=user, track=Track.objects.create(user=user), **copied)


@transaction.atomic
def report(*, run: PlanRun, points: Sequence[Point], stopped: bool | None = None) -> PlanRun:
    run = PlanRun.objects.select_for_update().get(pk=run.pk)
    if run.track:
        tally = tracks.append(run.track, run.course, points)
        if stopped:
            _end(run, run.track, tally)
    elif points and not run.workout_id:
        raise Conflict("This run has ended. Start the plan again.")
    return run


def end_abandoned_runs() -> None:
    """A run whose phone never said stop still reaches the diary."""
    old = PlanRun.objects.filter(created_at__lt=timezone.now() - ABANDONED_AFTER)
    for run in old.filter(track__isnull=False):
        report(run=run, points=[], stopped=True)
    old.filter(track=None).delete()


def _end(run: PlanRun, track: Track, tally: Tally) -> None:
    progress, points = tally.progress(), tracks.stored_points(track)
    if progress.distance_m:
        replay = Tally.load(run.course)
        run.workout, _ = add_workout(
            owner=run.owner,
            summary=summarise(replay.add(points) + replay.unconfirmed(), points, run.sport),
            name=run.name,
            sport=run.sport,
            visibility=run.owner.default_visibility,
            coach_id=run.coach_id,
            lead_s=round(lead(run.traits, progress.distance_m, progress.elapsed_s).seconds, 1),
        )
    run.track = None
    run.save()
    track.delete()
