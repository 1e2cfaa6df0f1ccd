"""Making, changing and suspending accounts."""

from collections.abc import Iterable
from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from common.core.text import one_line, storable
from common.errors import Refused
from people.middleware import known_time_zones
from people.models import Notification, User

# ASCII, so that nobody passes for another with a look-alike letter. Names take any script.
USERNAME_VALIDATORS = [
    RegexValidator(
        r"\A[A-Za-z0-9][A-Za-z0-9._-]{0,39}\Z",
        "A username has up to 40 letters (a to z), digits, dots, hyphens and underscores, "
        "and starts with a letter or digit.",
    )
]
MAX_ADDRESS_LENGTH = 254
SETTINGS = [
    "display_name",
    "bio",
    "default_visibility",
    "is_discreet",
    "shares_clicks",
    "gets_mail",
    "units",
    "shows_pace",
    "time_zone",
]


def member_named(username: str, *, create: bool = False) -> User:
    """For commands, whose operator may reach anyone."""
    if user := User.objects.filter(username__iexact=storable(username)).first():
        return user
    if not create:
        raise Refused(
            f"There is no member named '{username}'. `tagtrail token --create NAME` makes one."
        )
    try:
        for validate in USERNAME_VALIDATORS:
            validate(username)
    except ValidationError as error:
        raise Refused(f"'{username}' will not do. {error.message}") from None
    return User.objects.create_user(username)


def update_settings(*, user: User, **changes: Any) -> None:
    """`changes` holds any of SETTINGS."""
    if "display_name" in changes:
        changes["display_name"] = one_line(changes["display_name"])
    if "bio" in changes:
        changes["bio"] = storable(changes["bio"])
    if changes.get("time_zone"):
        changes["time_zone"] = _time_zone(changes["time_zone"])
    if "default_visibility" in changes:
        changes["must_choose_visibility"] = False
    row = User.objects.filter(pk=user.pk)
    with transaction.atomic():
        if "is_discreet" in changes:
            row.exclude(is_discreet=changes["is_discreet"]).update(ties_changed_at=timezone.now())
        row.update(**changes)
    user.refresh_from_db()


@transaction.atomic
def set_suspended(*, user_ids: Iterable[int], suspended: bool) -> None:
    """A suspended member cannot log in, and all that they shared is hidden. Nothing is lost."""
    ids = list(user_ids)
    User.objects.filter(pk__in=ids).update(is_active=not suspended, ties_changed_at=timezone.now())
    if suspended:
        Notification.objects.filter(actor__in=ids).delete()


def reset_path(user: User) -> str:
    """Sets a new password, once."""
    key = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), key])


def _time_zone(typed: str) -> str:
    wanted = "_".join(typed.lower().split())
    for name in known_time_zones():
        if name.lower() == wanted:
            return name
    raise Refused(f"'{typed}' is not a time zone such as Europe/Paris.", field="time_zone")
