"""Members, and things for them to ask for, drawn from the site's database."""

from datetime import timedelta
from functools import cache
from random import Random
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Count, Max, QuerySet
from django.test import Client as Browser
from django.utils import timezone

from benchmarks.large_site.moment import blanks_now
from bookmarks.capture.services import create_feed_key
from bookmarks.clicks import click_token
from bookmarks.models import Bookmark, PageText
from bookmarks.reader.models import LinkCheck
from bookmarks.upkeep.models import Rule, SavedSearch
from people.models import User
from people.relationships import friend_ids, members_visible_to
from people.tokens import create_token
from races.models import Entry, Race
from races.sharing.models import Post
from races.training.models import Plan, Workout

CSRF_SECRET = "b" * 32

_signed_in: dict[User, dict[str, str]] = {}


class Asker(NamedTuple):
    member: User
    # Values for the blanks in addresses. None where this member has no such thing.
    blanks: dict[str, Any]

    def values(self, names: set[str]) -> dict[str, Any]:
        now = blanks_now(self.member, self.blanks)
        found = {name: now[name]() if name in now else self.blanks.get(name) for name in names}
        return {name: value for name, value in found.items() if value is not None}


def session_headers(member: User) -> dict[str, str]:
    browser = Browser()
    browser.force_login(member)
    name = settings.SESSION_COOKIE_NAME
    cookies = f"{name}={browser.cookies[name].value}; {settings.CSRF_COOKIE_NAME}={CSRF_SECRET}"
    return {"Cookie": cookies, "X-CSRFToken": CSRF_SECRET}


def headers_of(member: User) -> dict[str, str]:
    if member not in _signed_in:
        token = create_token(user=member)
        _signed_in[member] = session_headers(member) | {"Authorization": f"Token {token}"}
    return _signed_in[member]


def askers(rounds: int, rng: Random, *, heaviest: bool) -> list[Asker]:
    """Members, tags, words and pages come up as often as they occur in bookmarks.

    `heaviest` is the owner of the largest library, asking for the most saved page, the largest
    race and their own profile.
    """
    largest = User.objects.order_by("-library__size", "pk").filter(library__size__gt=0)[0]
    active = Bookmark.objects.filter(owner__is_active=True, tags__contains=" ")
    owned = active.filter(owner=largest) if heaviest else active.exclude(owner=largest)
    found = []
    for _ in range(rounds):
        own = _any(owned, rng)
        member = own.owner
        shown = _any(active.filter(visibility="public", owner__in=members_visible_to(member)), rng)
        races = Race.objects.visible_to(member).filter(visibility="public", owner__is_active=True)
        race = _largest_race() if heaviest else _any(races, rng)
        runners = race.entries.filter(user__in=members_visible_to(member))
        tag, other_tag = rng.sample(own.tag_names, 2)
        words = own.title.lower().split()
        blanks = {
            "bookmark": own.pk,
            "url": own.url,
            "title": own.title,
            "tag": tag,
            "other_tag": other_tag,
            "letters": tag[:2],
            "word": rng.choice(words),
            "stem": words[-1][:4],
            "phrase": " ".join(words[:2]),
            "host": own.host,
            "click": click_token(member, own, [tag]),
            "page": f"{_most_saved() if heaviest else shown.page:016x}",
            "shown": shown.pk,
            "username": (member if heaviest else shown.owner).username,
            "stranger": shown.owner.username if shown.owner != member else None,
            "race": race.pk,
            "runner": rng.choice(runners.values_list("user__username", flat=True)),
            "own_race": _first(member.races.all()),
            "entered": _first(Entry.objects.filter(user=member, race__in=races), "race"),
            "post": _any(Post.objects.visible_to(member), rng).key,
            "workout": _first(Workout.objects.filter(owner=member)),
            "plan": _first(Plan.objects.filter(owner=member)),
            "rule": _first(Rule.objects.filter(owner=member)),
            "search": _first(SavedSearch.objects.filter(owner=member)),
            "tag_id": _first(member.tags.filter(name=tag)),
            "text": _first(PageText.objects.filter(bookmark__owner=member)),
            "feed": _feed_key(member),
            "last_week": f"{timezone.now() - timedelta(weeks=1):%FT%TZ}",
            "me": member.username,
            "friend": _first(User.objects.filter(pk__in=friend_ids(member)), "username"),
            "moved": _first(LinkCheck.objects.filter(owner=member, state="moved", pk__gte=own.pk)),
        }
        found.append(Asker(member, blanks))
    return found


def forget() -> None:
    for member in _signed_in:
        member.feed_keys.all().delete()
        member.api_tokens.all().delete()


def _any(rows: QuerySet[Any], rng: Random) -> Any:
    last = rows.model.objects.aggregate(last=Max("pk"))["last"]
    after = rows.filter(pk__gte=rng.randint(1, last))
    return after.order_by("pk").first() or rows.order_by("pk")[0]


def _first(rows: QuerySet[Any], column: str = "pk") -> Any:
    return rows.order_by(column).values_list(column, flat=True).first()


@cache
def _feed_key(member: User) -> str:
    return create_feed_key(owner=member)[1].split("/")[2]


@cache
def _most_saved() -> int:
    return Bookmark.objects.values_list("page").annotate(n=Count("*")).order_by("-n")[0][0]


@cache
def _largest_race() -> Race:
    return Race.objects.annotate(n=Count("entries")).order_by("-n", "pk")[0]
