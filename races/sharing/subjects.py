"""What can be cheered and commented on: a race, or one runner's result in it."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from people.models import User
from people.relationships import hidden_ids, members_visible_to
from races.access import Forbidden, race_for
from races.models import Entry, Race


@dataclass(frozen=True)
class Subject:
    race: Race
    entry: Entry | None = None

    @property
    def host(self) -> User:
        """Who hears of cheers and comments."""
        return self.entry.user if self.entry else self.race.owner

    @property
    def path(self) -> str:
        return self._path("race_runner") if self.entry else self.race.get_absolute_url()

    @property
    def comments_path(self) -> str:
        return self._path("race_runner" if self.entry else "race_comments")

    @property
    def cheer_path(self) -> str:
        return self._path("race_cheer")

    def _path(self, name: str) -> str:
        runner = [self.entry.user.username] if self.entry else []
        return reverse(name, args=[self.race.pk, *runner])

    def is_open_to(self, user: User) -> bool:
        """After a block with the organiser an entrant still sees the race, but has no voice."""
        return members_visible_to(user).filter(pk=self.race.owner_id).exists()

    def require_open_to(self, user: User) -> None:
        if not self.is_open_to(user):
            raise Forbidden("You cannot cheer or comment in this race.")


def subject_for(request: HttpRequest, pk: int, username: str | None = None) -> Subject:
    race = race_for(request, pk)
    if username is None:
        return Subject(race)
    entries = race.entries.exclude(user__in=hidden_ids(request.user)).select_related("user")
    return Subject(race, get_object_or_404(entries, user__username=username))
