"""Putting workouts in the diary."""

from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from common.core.text import one_line
from common.errors import Refused
from people.models import User
from races.core.files.activity import MAX_DISTANCE_M
from races.core.sports import SPORTS
from races.core.workout import Summary, same_activity, summarise_activity
from races.training.models import Workout
from races.uploads import read_upload

# A file that names no sport is taken for a run up to this speed, and for a ride above it.
FASTEST_UNNAMED_RUN_MPS = 5.5
MUCH_LONGER = 1.2


class Upload(NamedTuple):
    workout: Workout
    is_new: bool
    message: str


def upload_workout(*, owner: User, file: UploadedFile, **chosen: str) -> Upload:
    """`chosen` may hold a name, a sport and a visibility."""
    activity = read_upload(owner, file)
    activity.sport = chosen.get("sport") or activity.sport
    summary = summarise_activity(activity)
    if summary.distance_m > MAX_DISTANCE_M:
        raise Refused(
            f"This file covers more than {MAX_DISTANCE_M // 1000:,} km, which is the limit."
        )
    is_ride = summary.distance_m > FASTEST_UNNAMED_RUN_MPS * summary.moving_s
    sport = activity.sport or ("cycling" if is_ride else "running")
    workout, is_new = add_workout(
        owner=owner,
        summary=summary,
        name=one_line(chosen.get("name") or activity.name)[:120] or SPORTS[sport].label,
        sport=sport,
        visibility=chosen.get("visibility") or owner.default_visibility,
        indoor=activity.indoor,
        virtual=activity.virtual,
        measured_by_device=bool(activity.device_m),
    )
    repeated = "" if is_new else "This activity is already in your diary, and counts once."
    return Upload(workout, is_new, f"{repeated} {activity.warning}".strip())


@transaction.atomic
def add_workout(*, owner: User, summary: Summary, **fields: Any) -> tuple[Workout, bool]:
    """Of two records of one activity, the fuller one gives the figures."""
    started_at = datetime.fromtimestamp(summary.started, UTC)
    measured = {
        "started_at": started_at,
        "ended_at": started_at + timedelta(seconds=summary.elapsed_s),
        "distance_m": summary.distance_m,
        "moving_s": summary.moving_s,
        "profile": summary.profile,
        "bests": summary.bests,
        "shape": summary.shape,
        "measured_by_device": fields.pop("measured_by_device", False),
    }
    new = Workout(owner=owner, **measured, **fields)
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)  # One upload at a time.
    overlapping = owner.workouts.filter(started_at__lt=new.ended_at, ended_at__gt=new.started_at)
    old = next((old for old in overlapping if same_activity(_span(old), _span(new))), None)
    if not old:
        new.save()
        return new, True
    if _is_fuller(new, old):
        for name, value in measured.items():
            setattr(old, name, value)
    old.indoor, old.virtual = old.indoor or new.indoor, old.virtual or new.virtual
    if new.lead_s is not None:
        old.coach, old.lead_s = new.coach, new.lead_s
    old.save()
    return old, False


def edit_workout(*, workout: Workout, **fields: str) -> None:
    for name, value in fields.items():
        setattr(workout, name, one_line(value))
    if not workout.name:
        raise Refused("Give the workout a name.", field="name")
    workout.save(update_fields=list(fields))


def _span(workout: Workout) -> tuple[float, float]:
    return workout.started_at.timestamp(), workout.ended_at.timestamp()


def _is_fuller(new: Workout, old: Workout) -> bool:
    if old.elapsed_s > MUCH_LONGER * new.elapsed_s:
        return False
    longer = new.elapsed_s > MUCH_LONGER * old.elapsed_s
    return longer or new.measured_by_device > old.measured_by_device
