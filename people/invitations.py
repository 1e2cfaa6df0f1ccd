"""Who may sign up."""

from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from common import limits
from common.core.text import one_line
from common.errors import Conflict, Refused
from people import ties
from people.models import Invitation, User
from people.tokens import digest, new_key

LIFETIME = timedelta(days=14)
INVITATION_RATE = "50/day"
SESSION_KEY = "invitation"
PROXY_HEADERS = ("Forwarded", "Via", "X-Real-IP", "CF-Connecting-IP")


def signup_policy(request: HttpRequest) -> str:
    """A site is open by default only to its own machine, and a proxy brings in the world."""
    if settings.SIGNUP == "open" and not settings.SIGNUP_IS_STATED and _is_proxied(request):
        return "invite"
    return settings.SIGNUP


def may_sign_up(request: HttpRequest) -> bool:
    return signup_policy(request) == "open" or held_by(request) is not None


def invite(*, inviter: User, note: str = "") -> str:
    """The path of a new invitation. It cannot be shown again."""
    if settings.SIGNUP == "closed":
        raise Refused("This site takes no new members.")
    limits.spend("invitations", inviter.pk, INVITATION_RATE)
    return issue(inviter=inviter, note=one_line(note))


def issue(*, inviter: User | None, note: str, makes_admin: bool = False) -> str:
    key = new_key()
    Invitation.objects.create(
        inviter=inviter,
        note=note,
        digest=digest(key),
        makes_admin=makes_admin,
        expires_at=timezone.now() + LIFETIME,
    )
    return reverse("join", args=[key])


def usable() -> QuerySet[Invitation]:
    live = Invitation.objects.filter(expires_at__gt=timezone.now()).exclude(
        inviter__is_active=False
    )
    if settings.SIGNUP == "closed":
        live = live.filter(makes_admin=True)
    return live.filter(makes_admin=False) if has_admin() else live


def sent_by(user: User) -> QuerySet[Invitation]:
    return usable().filter(inviter=user).order_by("-pk")


def held_by(request: HttpRequest) -> Invitation | None:
    """The invitation whose link this visitor opened."""
    if SESSION_KEY not in request.session:
        return None
    return usable().filter(digest=request.session[SESSION_KEY]).first()


def has_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def admit(*, user: User, request: HttpRequest) -> None:
    """Save a new member, and use up the invitation that they hold."""
    user.must_choose_visibility = True
    with transaction.atomic():
        invitation = held_by(request)
        if not invitation and signup_policy(request) != "open":
            raise _used_up()
        try:
            user.save()
        except IntegrityError:
            raise Conflict("Someone has just taken that username. Choose another.") from None
        if invitation:
            redeem(invitation=invitation, user=user)
    request.session.pop(SESSION_KEY, None)


@transaction.atomic
def redeem(*, invitation: Invitation, user: User) -> None:
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise _used_up()
    if invitation.makes_admin:
        Invitation.objects.filter(makes_admin=True).delete()
        user.is_staff = user.is_superuser = True
        user.save(update_fields=["is_staff", "is_superuser"])
    elif invitation.inviter:
        ties.introduce(inviter=invitation.inviter, newcomer=user)


def _used_up() -> Conflict:
    return Conflict("That invitation has just been used or withdrawn. Ask for a new one.")


def _is_proxied(request: HttpRequest) -> bool:
    return (
        any(name in request.headers for name in PROXY_HEADERS)
        or any(name.startswith("X-Forwarded-") for name in request.headers)
        # A bare `proxy_pass` in nginx adds no header, but speaks HTTP/1.0, as no browser does.
        or request.META.get("SERVER_PROTOCOL") in ("HTTP/1", "HTTP/1.0")
    )
