"""Cheers: one from each member for a race, and one for each runner in it."""

from django.db import transaction
from django.db.models import QuerySet

from common.errors import Refused
from common.limits import spend
from people.models import User, Viewer
from people.notifications import notify
from people.relationships import hidden_ids
from races.sharing.models import Cheer
from races.sharing.subjects import Subject

CHEER_RATE = "300/hour"


def cheers_for(viewer: Viewer, subject: Subject) -> QuerySet[Cheer]:
    found = Cheer.objects.filter(race=subject.race, entry=subject.entry)
    return found.exclude(user__in=hidden_ids(viewer)).select_related("user").order_by("-pk")


@transaction.atomic
def cheer(*, user: User, subject: Subject) -> None:
    subject.require_open_to(user)
    race, entry = subject.race, subject.entry
    if entry and entry.user_id == user.pk:
        raise Refused("Cheering for you is up to the others.")
    spend("cheers", user.pk, CHEER_RATE)
    Cheer.objects.bulk_create([Cheer(user=user, race=race, entry=entry)], ignore_conflicts=True)
    # One key for good, so that taking a cheer back and giving it again tells nobody twice.
    notify(
        [subject.host.pk],
        kind="cheer",
        key=f"{race.pk}:{entry.pk if entry else ''}:{user.pk}",
        text=f"{user.name} cheered {'you on in' if entry else 'for'} {race.name}.",
        path=subject.path,
        actor=user,
    )


def take_back(*, user: User, subject: Subject) -> None:
    user.cheers.filter(race=subject.race, entry=subject.entry).delete()
