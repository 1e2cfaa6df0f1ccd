"""Keeping the stored Facebook friendships true."""

from collections.abc import Collection

from cryptography.fernet import InvalidToken
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from people.encryption import decrypt
from people.facebook import graph
from people.facebook.models import Connection, FacebookFriend
from people.models import User
from people.notifications import notify

State = Connection.State


def sync(connection: Connection) -> None:
    """Raises the errors that a later try may not meet."""
    try:
        uids = graph.read_friend_uids(decrypt(connection.encrypted_token))
    except graph.NotPermitted:
        _record(connection, State.REFUSED, friends=())
    except graph.DeadToken as error:
        _record(connection, State.EXPIRED, friends=() if error.app_was_removed else None)
    except InvalidToken:  # The site's secret key was replaced.
        _record(connection, State.EXPIRED)
    except graph.GraphError:
        _record(connection, State.DELAYED)
        raise
    else:
        _record(connection, State.SYNCED, friends=uids)


def replace_friends(connection: Connection, uids: Collection[str]) -> None:
    """Both ways: Facebook lists a friend only if each of the two shares their list."""
    wanted = set(Connection.objects.filter(uid__in=uids).values_list("pk", flat=True))
    wanted.discard(connection.pk)
    known = FacebookFriend.objects.filter(connection=connection).values_list("friend", flat=True)
    new, gone = wanted - set(known), set(known) - wanted
    if not new and not gone:
        return
    FacebookFriend.objects.filter(
        Q(connection=connection, friend__in=gone) | Q(connection__in=gone, friend=connection)
    ).delete()
    pairs = sorted(pair for pk in new for pair in ((connection.pk, pk), (pk, connection.pk)))
    FacebookFriend.objects.bulk_create(
        [FacebookFriend(connection_id=one, friend_id=other) for one, other in pairs],
        ignore_conflicts=True,
    )
    affected = User.objects.filter(facebook__in={connection.pk, *new, *gone})
    affected.update(ties_changed_at=timezone.now())


@transaction.atomic
def _record(connection: Connection, state: State, friends: Collection[str] | None = None) -> None:
    # The member may have disconnected, or reconnected, while Facebook was answering.
    row = Connection.objects.filter(pk=connection.pk, encrypted_token=connection.encrypted_token)
    if not row.update(state=state):
        return
    if friends is not None:
        replace_friends(connection, friends)
    if state == State.SYNCED:
        row.update(synced_at=timezone.now())
    elif state == State.EXPIRED:
        row.update(encrypted_token="")
        notify(
            [connection.user_id],
            kind="facebook_expired",
            key=timezone.now().date(),
            text="Reconnect Facebook to go on finding your friends here.",
            path=reverse("socialaccount_connections"),
        )
