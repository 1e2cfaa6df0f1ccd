"""Made-up runners, who report through the same service as real ones."""

from datetime import timedelta
from math import cos, sin

from django.db import transaction
from django.utils import timezone

from races.core.geo import Point
from races.models import Entry, Race
from races.services import results
from races.services.organising import next_edition

LIVE_RACE_NAME = "Harbour 10K"
HEAD_START = timedelta(minutes=14)
CATCH_UP_STEP_S = 10


def covered_m(seed: int, seconds: float, speed_mps: float) -> float:
    """Each runner has surges and bad patches of their own, so that places change."""
    period_s = 130 + seed * 53 % 170
    return speed_mps * (seconds + 0.07 * period_s * (sin(seconds / period_s + seed) - sin(seed)))


def made_up_point(time: float, distance_m: float) -> Point:
    """On a wavy loop out at sea, where nobody lives."""
    angle, radius = distance_m / 800, 800 / 111_195
    wave = 1 + 0.06 * sin(5 * angle)
    return Point(time, 0.5 + radius * wave * sin(angle), -20 + radius * wave * cos(angle))


def speed_of(user_id: int) -> float:
    return 3.0 + user_id * 37 % 23 / 30


def keep_running(organiser_id: int) -> bool:
    """Bring the live race up to now, and start it anew once it is run. False if there is none."""
    races = Race.objects.filter(owner=organiser_id, name=LIVE_RACE_NAME, cancelled=False)
    race = races.order_by("-starts_at").first()
    if not race:
        return False
    runners = race.entries.filter(user__is_demo=True).select_related("user")
    running = list(runners.filter(finished=False, source=Entry.Source.LIVE))
    if race.is_over or (not running and runners.exists()):
        _start_anew(race, [entry.user_id for entry in runners])
        return True
    opens = race.starts_at.timestamp()
    now_s = int(timezone.now().timestamp() - opens)
    for entry in running:
        since_s = int(entry.time_s or 0)
        moments = [*range(since_s, now_s, CATCH_UP_STEP_S), now_s]
        speed = speed_of(entry.user_id)
        points = [made_up_point(opens + s, covered_m(entry.pk, s, speed)) for s in moments]
        results.report(user=entry.user, race_id=race.pk, points=points)
    return True


@transaction.atomic
def _start_anew(race: Race, runner_ids: list[int]) -> None:
    starts_at = max(timezone.now() - HEAD_START, race.starts_at + timedelta(seconds=1))
    fields = next_edition(race, starts_at)
    again = Race.objects.create(owner=race.owner, announced=Race.Announced.START, **fields)
    Entry.objects.bulk_create(Entry(race=again, user_id=pk) for pk in runner_ids)
    if not race.entries.filter(user__is_demo=False).exists():
        race.delete()
