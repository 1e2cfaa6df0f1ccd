"""Joining, leaving and inviting."""

from collections.abc import Collection

from django.db import transaction

from common.errors import Conflict, Refused
from common.limits import spend
from people.models import User
from people.notifications import notify
from people.relationships import friend_ids, hidden_ids
from people.visibility import Visibility
from races.access import require_organiser
from races.models import MAX_FIELD, Entry, Invitation, Race
from races.services.organising import lock_race


@transaction.atomic
def join(*, user: User, race: Race) -> Entry:
    race = lock_race(race)  # So that the last place never goes to two people.
    if entry := race.entries.filter(user=user).first():
        return entry
    _require_open(race)
    if race.entries.count() >= (race.max_participants or MAX_FIELD):
        raise Conflict("This race is full.")
    return Entry.objects.create(race=race, user=user)


@transaction.atomic
def leave(*, user: User, race: Race) -> None:
    # A report locks the entry and then its track, so the other order would deadlock.
    if entry := race.entries.select_for_update().filter(user=user).first():
        if race.is_final:
            raise Conflict("This race's results are final.")
        entry.delete()


@transaction.atomic
def remove(*, user: User, race: Race, runner: User) -> None:
    require_organiser(user, race)
    leave(user=runner, race=race)
    decline(user=runner, race=race)


def can_invite(user: User, race: Race) -> bool:
    """An invitation opens a race to its guest, which only the organiser may decide."""
    return not race.is_over and (race.owner_id == user.pk or race.visibility == Visibility.PUBLIC)


@transaction.atomic
def invite(*, user: User, race: Race, usernames: Collection[str], challenge: bool = False) -> None:
    race = lock_race(race)
    _require_open(race)
    if not can_invite(user, race):
        require_organiser(user, race)
    friends = User.objects.filter(pk__in=friend_ids(user), username__in=usernames)
    if strangers := set(usernames) - {friend.username for friend in friends}:
        raise Refused(f"You can invite only friends, and {min(strangers)} is not one.")
    spend("invitations", user.pk, "60/hour")
    guests = list(friends.exclude(pk__in=hidden_ids(race.owner)).values_list("pk", flat=True))
    if challenge:
        join(user=user, race=race)
    if user.pk == race.owner_id:  # Theirs replaces another's, which would lapse if the race closed.
        race.invitations.filter(user__in=guests).delete()
    Invitation.objects.bulk_create(
        [Invitation(race=race, user_id=pk, sender=user, is_challenge=challenge) for pk in guests],
        ignore_conflicts=True,
    )
    notify(
        guests,
        kind="challenge" if challenge else "invitation",
        key=race.pk,
        text=f"{user.name} {'challenges' if challenge else 'invites'} you to {race.name}.",
        path=race.get_absolute_url(),
        actor=user,
    )


def decline(*, user: User, race: Race) -> None:
    race.invitations.filter(user=user).delete()


def _require_open(race: Race) -> None:
    if race.is_over:
        raise Conflict(f"This race is {race.status}.")
