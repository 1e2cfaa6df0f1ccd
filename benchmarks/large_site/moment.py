"""The blanks whose value is made or looked up just before each request."""

from collections.abc import Callable
from datetime import datetime, timedelta
from random import Random
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from benchmarks.libraries import as_netscape, library
from bookmarks.upkeep.models import Binned, BulkEdit, Rule, SavedSearch
from people.models import User
from races.sharing.models import Comment
from races.training.models import Coaching, Plan, PlanRun

# Unseeded, so that a second run on one site adds new things too.
_rng = Random()


def blanks_now(member: User, known: dict[str, Any]) -> dict[str, Callable[[], Any]]:
    now = timezone.now()
    owned: dict[str, QuerySet[Any]] = {
        "bookmark": member.bookmarks.filter(url__startswith="https://new.example/"),
        "binned": Binned.objects.filter(owner=member),
        "import": member.imports.all(),
        "tag": member.tags.filter(count=0),
        "rule": Rule.objects.filter(owner=member),
        "search": SavedSearch.objects.filter(owner=member),
        "feed_key": member.feed_keys.exclude(name=""),
        "invitation": member.invitations.all(),
        "token": member.api_tokens.exclude(name=""),
        "race": member.races.filter(cancelled=False),
        "comment": Comment.objects.filter(owner=member),
        "workout": member.workouts.all(),
        "plan": Plan.objects.filter(owner=member),
        "run": PlanRun.objects.filter(owner=member),
        "bulk_edit": BulkEdit.objects.filter(owner=member),
    }
    return {
        **{f"last_{name}": _last(rows) for name, rows in owned.items()},
        "last_race_key": lambda: owned["race"].latest("pk").link_key,
        "coaching": _last(
            Coaching.objects.filter(coach=member, athlete__username=known["stranger"])
        ),
        "fresh": lambda: _rng.getrandbits(60),
        "now": now.isoformat,
        "earlier": (now - timedelta(minutes=30)).isoformat,
        "later": (now + timedelta(hours=2)).isoformat,
        "export": lambda: as_netscape(library(20, _rng.getrandbits(30))),
        "track": lambda: _run(now - timedelta(days=_rng.uniform(1, 3000)), 3600),
        "race_track": lambda: _run(now - timedelta(minutes=20), 400),
    }


def _last(rows: QuerySet[Any]) -> Callable[[], Any]:
    return rows.order_by("-pk").values_list("pk", flat=True).first


def _run(start: datetime, seconds: int) -> bytes:
    """A GPX file with a point each second, due north at 3 m/s."""
    points = "".join(
        f'<trkpt lat="{39.2 + at * 3 / 111_195:.7f}" lon="9.1">'
        f"<time>{start + timedelta(seconds=at):%FT%TZ}</time></trkpt>"
        for at in range(seconds)
    )
    return f'<gpx version="1.1"><trk><trkseg>{points}</trkseg></trk></gpx>'.encode()
