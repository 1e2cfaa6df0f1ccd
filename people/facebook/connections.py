"""Connecting a member to Facebook, and undoing it."""

from allauth.socialaccount.models import SocialAccount
from django.db import transaction

from common import limits
from common.errors import Conflict, Refused
from people.facebook import tasks
from people.facebook.friends import replace_friends
from people.facebook.models import Connection
from people.models import User

REFRESH_RATE = "5/hour"


@transaction.atomic
def connect(*, user: User, uid: str, encrypted_token: str) -> None:
    fields = {"uid": uid, "encrypted_token": encrypted_token, "state": Connection.State.WAITING}
    Connection.objects.update_or_create(user=user, defaults=fields)
    tasks.sync_friends.enqueue(user.pk)


@transaction.atomic
def refresh(*, user: User) -> None:
    connection = Connection.objects.filter(user=user).exclude(encrypted_token="")
    if not connection.exists():
        raise Conflict("Connect Facebook first.")
    limits.spend("Facebook refreshes", user.pk, REFRESH_RATE)
    # A delayed one has a try coming, and must not cut a back-off short.
    if connection.exclude(state=Connection.State.DELAYED).update(state=Connection.State.WAITING):
        tasks.sync_friends.enqueue(user.pk)


def disconnect(*, user: User) -> None:
    for connection in Connection.objects.filter(user=user):
        if not user.has_usable_password():
            raise Refused("Set a password first, or you could not log in again.")
        erase(uid=connection.uid)


@transaction.atomic
def deauthorize(*, uid: str) -> None:
    """Forget the token and the friends. The id stays, so that they can log in again."""
    for connection in Connection.objects.filter(uid=uid).select_for_update():
        replace_friends(connection, ())
        connection.encrypted_token, connection.state = "", Connection.State.EXPIRED
        connection.save()


@transaction.atomic
def erase(*, uid: str) -> None:
    """Delete all that Facebook told us about this person."""
    deauthorize(uid=uid)
    Connection.objects.filter(uid=uid).delete()
    SocialAccount.objects.filter(provider="facebook", uid=uid).delete()
