"""What an organiser does to a race."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from common.core.text import one_line, storable
from common.errors import Conflict, Refused
from common.limits import spend
from people.models import User
from people.notifications import notify
from people.tokens import new_key
from races.access import require_organiser
from races.models import LONGEST_M, SHORTEST_M, Race

LONGEST_WINDOW = timedelta(days=31)
WEEK = timedelta(weeks=1)
TERMS = ("sport", "distance_m", "starts_at", "mass_start")
REPEATED = ("name", "description", "place", "max_participants", "visibility", *TERMS, "ends_at")


def create_race(*, owner: User, **fields: Any) -> Race:
    race = Race(owner=owner, **{"visibility": owner.default_visibility, **fields})
    _check(race)
    spend("new races", owner.pk, "300/hour")
    race.save()
    return race


@transaction.atomic
def edit_race(*, user: User, race: Race, **fields: Any) -> Race:
    require_organiser(user, race)
    race = lock_race(race)
    changed = {name for name, value in fields.items() if getattr(race, name) != value}
    if changed & {*TERMS, "ends_at"} and race.entries.filter(time_s__isnull=False).exists():
        if changed & set(TERMS):
            raise Conflict("Someone has started, so the sport, distance and start are now fixed.")
        if race.is_over or fields["ends_at"] < race.ends_at:
            raise Conflict(
                "Someone has started, so the cut-off can only be put off, before it falls."
            )
    for name in changed:
        setattr(race, name, fields[name])
    _check(race)
    if race.max_participants and race.max_participants < (entrants := race.entries.count()):
        raise Refused(f"{entrants} have joined already.", field="max_participants")
    if changed & {"starts_at", "ends_at"}:
        race.announced = Race.Announced.NOTHING
    race.save()
    if changed & {*TERMS, "ends_at", "place"}:
        spend("changes to tell entrants of", user.pk, "60/hour")
        _tell_entrants(race, f"{race.name} has changed. Check its time, place and distance.")
    return race


@transaction.atomic
def cancel_race(*, user: User, race: Race) -> Race:
    require_organiser(user, race)
    race = lock_race(race)
    if not race.cancelled:
        if race.is_final and race.entries.exists():
            raise Conflict("This race's results are final.")
        race.cancelled = True
        race.save()
        _tell_entrants(race, f"{race.name} is cancelled.")
    return race


def next_edition(race: Race, starts_at: datetime | None = None) -> dict[str, Any]:
    """The fields of a repeat: by default on the next same weekday, at the same local time."""
    if starts_at is None:
        weeks = max((timezone.now() - race.starts_at) // WEEK, 0) + 1
        starts_at = timezone.localtime(race.starts_at) + weeks * WEEK
    fields = {name: getattr(race, name) for name in REPEATED}
    return fields | {"starts_at": starts_at, "ends_at": starts_at + (race.ends_at - race.starts_at)}


def set_link(*, user: User, race: Race, on: bool) -> None:
    """A new link revokes the one before."""
    require_organiser(user, race)
    race.link_seed = new_key() if on else ""
    race.save(update_fields=["link_seed"])


def lock_race(race: Race) -> Race:
    return Race.objects.select_for_update().get(pk=race.pk)


def _check(race: Race) -> None:
    race.name, race.place = one_line(race.name), one_line(race.place)
    race.description = storable(race.description)
    if not race.name:
        raise Refused("Give the race a name.", field="name")
    if not SHORTEST_M <= race.distance_m <= LONGEST_M:
        raise Refused("A race is between 100 m and 1,000 km long.", field="distance_m")
    if not 2000 <= race.starts_at.year < 2100:
        raise Refused("Check the year.", field="starts_at")
    if race.ends_at <= race.starts_at:
        raise Refused("The cut-off must come after the start.", field="ends_at")
    if race.ends_at - race.starts_at > LONGEST_WINDOW:
        raise Refused(f"A race may stay open for {LONGEST_WINDOW.days} days.", field="ends_at")


def _tell_entrants(race: Race, text: str) -> None:
    notify(
        race.entries.values_list("user", flat=True),
        kind="race_changed",
        key=f"{race.pk}:{race.updated_at.timestamp()}",
        text=text,
        path=race.get_absolute_url(),
        actor=race.owner,
    )
