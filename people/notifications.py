from collections.abc import Iterable

from people.models import Notification, User
from people.relationships import hidden_ids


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
    left_out = {actor.pk, *hidden_ids(actor)} if actor else set()
    Notification.objects.bulk_create(
        [
            Notification(user_id=pk, actor=actor, kind=kind, key=str(key), text=text, path=path)
            for pk in user_ids
            if pk not in left_out
        ],
        ignore_conflicts=True,
    )
