"""Every way in which a result comes about: live points, a file, or the organiser's word."""

from collections.abc import Sequence
from datetime import UTC, datetime

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from common.compiled import Compiled, save_fields
from common.errors import Conflict, Refused
from people.models import User
from people.notifications import notify
from races.access import require_organiser
from races.core.files import Activity
from races.core.geo import Point
from races.core.progress import Progress, Tally, measure, measure_indoors
from races.core.workout import device_readings
from races.models import Entry, Race, Status, Track
from races.services import tracks
from races.uploads import read_upload

MEASURED = ["started_at", "distance_m", "time_s", "finished", "short_finish_s", "marks", "flag"]

_race = Compiled(lambda pk: Race.objects.filter(pk=pk).defer("description", "search_text"))
_entry = Compiled(lambda race, user: Entry.objects.filter(race=race, user=user))
_locked_entry = Compiled(lambda race, user: _entry.build(race, user).select_for_update())
_track = Compiled(lambda entry: Track.objects.filter(entry=entry))


class NotEntered(Conflict):
    def __init__(self) -> None:
        super().__init__("That takes an entry in this race. Join it first.")


def entry_of(user: User, race_id: int, *, lock: bool = False) -> Entry:
    entry = (_locked_entry if lock else _entry).first(race_id, user.pk)
    if not entry:
        raise NotEntered
    entry.race = _race.first(race_id)
    return entry


@transaction.atomic
def report(
    *,
    user: User,
    race_id: int,
    points: Sequence[Point],
    stopped: bool | None = None,
    simulated: bool = False,
) -> Entry:
    """Take live points, in any order and any number of times."""
    entry = entry_of(user, race_id, lock=True)
    race = entry.race
    if race.cancelled or race.is_final:
        return entry
    if entry.attempt_from and not race.mass_start:
        points = [point for point in points if point.time >= entry.attempt_from.timestamp()]
    track = _track.first(entry.pk) or Track.objects.create(entry=entry, user=user)
    counted = track.point_count
    tally = tracks.append(track, race.course, points)
    if simulated and not track.simulated and track.point_count > counted:
        track.simulated = True
        track.save(update_fields=["simulated"])
    if entry.source == Entry.Source.LIVE:
        entry.stopped = entry.stopped if stopped is None else stopped
        record(entry, tally.progress(), Entry.Flag.VIRTUAL if track.simulated else "", "stopped")
    return entry


def upload(*, user: User, race: Race, file: UploadedFile) -> str:
    """Let a file stand in for the live track. Returns a warning about the file, if any."""
    _require_own_result(entry_of(user, race.pk))
    activity = read_upload(user, file)
    progress = _measure_file(race, activity)
    flag = Entry.Flag.VIRTUAL if activity.virtual else Entry.Flag.INDOOR if activity.indoor else ""
    with transaction.atomic():
        entry = entry_of(user, race.pk, lock=True)
        _require_own_result(entry)
        entry.source, entry.stopped = Entry.Source.FILE, True
        _record_afresh(entry, progress, flag)
    return activity.warning


@transaction.atomic
def use_live_track(*, user: User, race: Race) -> None:
    entry = entry_of(user, race.pk, lock=True)
    _require_own_result(entry)
    _back_to_live(entry)


@transaction.atomic
def begin_attempt(*, user: User, race: Race) -> None:
    """In a race without a mass start: count from now on, and drop any earlier attempt."""
    entry = entry_of(user, race.pk, lock=True)
    _require_own_result(entry)
    if race.mass_start or race.status != Status.ONGOING:
        raise Conflict("You choose your own start only while a run-any-time race is open.")
    Track.objects.filter(entry=entry).delete()
    entry.attempt_from = timezone.now()
    _back_to_live(entry)


@transaction.atomic
def enter_time(*, user: User, race: Race, runner: User, time_s: float | None) -> None:
    """None takes the time away, and brings back the runner's live track."""
    require_organiser(user, race)
    _require_provisional(race)
    entry = entry_of(runner, race.pk, lock=True)
    if time_s is None:
        if entry.source == Entry.Source.HAND:
            _back_to_live(entry)
        return
    if race.status == Status.FUTURE:
        raise Conflict("This race has not started.")
    if not 1 <= time_s <= (race.ends_at - race.starts_at).total_seconds():
        raise Refused("The time must fit between the start and the cut-off.")
    started = (entry.started_at or race.starts_at).timestamp()
    entry.source, entry.ruling = Entry.Source.HAND, ""
    _record_afresh(entry, Progress(race.distance_m, time_s, started, finished=True), "")
    _tell_runner(entry, f"The organiser entered your time in {race.name} by hand.")


@transaction.atomic
def rule(*, user: User, race: Race, runner: User, ruling: str) -> None:
    require_organiser(user, race)
    _require_provisional(race)
    entry = entry_of(runner, race.pk, lock=True)
    if entry.ruling != ruling:
        entry.ruling = ruling
        entry.save(update_fields=["ruling"])
        _tell_runner(entry, f"The organiser {ruling} your result in {race.name}.")


def _measure_file(race: Race, activity: Activity) -> Progress:
    course, first, last = race.course, activity.samples[0].time, activity.samples[-1].time
    when = f"{timezone.localtime(datetime.fromtimestamp(first, UTC)):%d %b %Y at %H:%M %Z}"
    if last < course.opens or first > course.closes:
        side = "before the start" if last < course.opens else "after the cut-off"
        raise Refused(f"This file is outside the race's window: it was recorded on {when}, {side}.")
    if last > timezone.now().timestamp() + tracks.CLOCK_SLACK_S:
        raise Refused("This file's times lie in the future. Check the device's clock.")
    if activity.indoor and (readings := device_readings(activity)):
        progress = measure_indoors(course, readings)
    else:
        progress = measure(course, activity.points)
    if not progress.distance_m:
        raise Refused("This file covers no distance inside the race's window.")
    return progress


def _back_to_live(entry: Entry) -> None:
    track = _track.first(entry.pk) or Track()
    entry.source, entry.stopped = Entry.Source.LIVE, False
    progress = Tally.load(entry.race.course, track.tally).progress()
    _record_afresh(entry, progress, Entry.Flag.VIRTUAL if track.simulated else "")


def _record_afresh(entry: Entry, progress: Progress, flag: str) -> None:
    if entry.ruling == Entry.Ruling.ACCEPTED:
        entry.ruling = ""  # It was another effort that the organiser accepted.
    record(entry, progress, flag, "source", "stopped", "attempt_from")


def record(entry: Entry, progress: Progress, flag: str = "", *also_changed: str) -> None:
    race, flag_before, started = entry.race, entry.flag, progress.started
    entry.started_at = None if started is None else datetime.fromtimestamp(started, UTC)
    entry.time_s = None if started is None else progress.elapsed_s
    entry.distance_m, entry.finished = progress.distance_m, progress.finished
    entry.short_finish_s, entry.marks = progress.short_finish_s, list(progress.marks)
    entry.flag = Entry.Flag.PACE if progress.too_fast else flag
    newly_flagged = entry.flag not in ("", flag_before)
    if newly_flagged and entry.ruling == Entry.Ruling.ACCEPTED:
        entry.ruling = ""
    save_fields(entry, [*MEASURED, "ruling", *also_changed])
    if newly_flagged:
        notify(
            [race.owner_id],
            kind="race_flag",
            key=f"{entry.pk}:{entry.flag}",
            text=f"A result in {race.name} needs your ruling: {entry.get_flag_display().lower()}.",
            path=reverse("race_results", args=[race.pk]),
        )


def _tell_runner(entry: Entry, text: str) -> None:
    key, race = f"{entry.pk}:{entry.ruling}:{entry.time_s}", entry.race
    path = race.get_absolute_url()
    notify([entry.user_id], kind="race_ruling", key=key, text=text, path=path, actor=race.owner)


def _require_provisional(race: Race) -> None:
    if race.cancelled:
        raise Conflict("This race is cancelled.")
    if race.is_final:
        raise Conflict("This race's results are final.")


def _require_own_result(entry: Entry) -> None:
    _require_provisional(entry.race)
    if entry.source == Entry.Source.HAND:
        raise Conflict("The organiser entered your time by hand. Ask them to take it away first.")
