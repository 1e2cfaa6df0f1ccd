"""Tracking apps: their secret address, their set-up links, and what they send."""

import json
from base64 import b64encode
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from urllib.parse import quote, urlencode

from django.db.models import Q
from django.utils import timezone

from common.errors import TooLarge
from people.models import User
from people.tokens import digest, new_key
from races.core.devices import Message
from races.core.files.activity import YEAR_1990, YEAR_2100
from races.models import Entry, Tracker
from races.services import results

INTERVAL_S = 5
HEARD_PRECISION = timedelta(minutes=1)


def new_address(*, user: User) -> str:
    """Returns the key, which is not stored. Any earlier one stops working."""
    key = new_key()
    fields = {"digest": digest(key), "created_at": timezone.now(), "heard_at": None}
    Tracker.objects.update_or_create(user=user, defaults=fields)
    return key


def revoke_address(*, user: User) -> None:
    Tracker.objects.filter(user=user).delete()


def setup_links(user: User, address: str) -> dict[str, str]:
    """The apps' own defaults, a point every five minutes, are of no use in a race."""
    traccar = {
        "url": address,
        "id": user.username,
        "accuracy": "highest",
        "distance": 0,
        "interval": INTERVAL_S,
        "fastest_interval": INTERVAL_S,
        "buffer": "true",
        "stop_detection": "false",
    }
    owntracks = {
        "_type": "configuration",
        "mode": 3,  # HTTP
        "url": address,
        "username": user.username,
        "deviceId": "phone",
        "monitoring": 2,  # Move
        "locatorInterval": INTERVAL_S,
        "moveModeLocatorInterval": INTERVAL_S,
        "locatorDisplacement": 10,
    }
    inline = b64encode(json.dumps(owntracks, separators=(",", ":")).encode()).decode()
    return {
        "address": address,
        "traccar": f"org.traccar.client://configure?{urlencode(traccar)}",
        "owntracks": f"owntracks:///config?inline={quote(inline, safe='')}",
    }


def receive(*, tracker: Tracker, message: Message) -> None:
    """A point goes to each race that its owner is running at its time, and is otherwise dropped."""
    now, point = timezone.now(), message.point
    if not tracker.heard_at or now - tracker.heard_at > HEARD_PRECISION:
        Tracker.objects.filter(pk=tracker.pk).update(heard_at=now)
    if not point or not YEAR_1990 <= point.time <= YEAR_2100:
        return
    moment = datetime.fromtimestamp(point.time, UTC)
    running = Entry.objects.filter(
        Q(race__mass_start=True) | Q(attempt_from__lte=moment),
        user=tracker.user,
        race__starts_at__lte=moment,
        race__ends_at__gte=moment,
    )
    for race_id in running.values_list("race", flat=True):
        with suppress(results.NotEntered, TooLarge):
            results.report(
                user=tracker.user, race_id=race_id, points=[point], simulated=message.simulated
            )
