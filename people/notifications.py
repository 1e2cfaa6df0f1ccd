from collections.abc import Iterable, Mapping
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from people import tasks
from people.models import Notification, User
from people.relationships import hidden_ids

# Long enough to gather a burst into one mail, and to spare a member who is on the site.
MAIL_DELAY = timedelta(minutes=2)


def notify(
    user_ids: Iterable[int],
    *,
    kind: str,
    key: object,
    text: str,
    path: str,
    actor: User | None = None,
) -> None:
    """Tell each member once for this `kind` and `key`. `text` is plain; `path` is on this site."""
    notify_each(dict.fromkeys(user_ids, text), kind=kind, key=key, path=path, actor=actor)


def notify_each(
    texts: Mapping[int, str], *, kind: str, key: object, path: str, actor: User | None = None
) -> None:
    """`notify`, with a text for each member's id."""
    left_out = {actor.pk, *hidden_ids(actor)} if actor else set()
    told = set(texts) - left_out
    mailed: set[int] = set()
    if settings.SENDS_MAIL:
        mailed = set(User.objects.filter(pk__in=told, gets_mail=True).values_list("pk", flat=True))
    news = {"actor": actor, "kind": kind, "key": str(key), "path": path}
    with transaction.atomic(savepoint=False):
        Notification.objects.bulk_create(
            [
                Notification(user_id=pk, text=texts[pk], awaits_mail=pk in mailed, **news)
                for pk in sorted(told)
            ],
            ignore_conflicts=True,
        )
        for pk in sorted(mailed):
            tasks.mail_notifications.enqueue(pk, delay=MAIL_DELAY)


def unread(user: User) -> QuerySet[Notification]:
    return Notification.objects.filter(user=user, read_at=None)


def mark_read(*, user: User, ids: Iterable[int] | None = None) -> None:
    rows = unread(user) if ids is None else unread(user).filter(pk__in=ids)
    rows.update(read_at=timezone.now())
