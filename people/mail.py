"""What the worker mails. It has no request, so a link can only start with the site's address."""

from typing import Any

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from common.core.text import one_line
from common.responses import absolute_url
from people.accounts import reset_path
from people.models import Notification, User

MAX_LISTED = 30
_UNSUBSCRIBE = "unsubscribe"


def send_reset_link(user: User, address: str) -> None:
    link = absolute_url(reset_path(user))
    _send(address, "Choose a new password", "reset", {"user": user, "link": link})


def send_confirmation_link(address: EmailAddress) -> None:
    link = absolute_url(reverse("account_confirm_email", args=[EmailConfirmationHMAC(address).key]))
    _send(address.email, "Confirm your address", "confirm", {"user": address.user, "link": link})


def send_notifications(user: User) -> None:
    waiting = list(Notification.objects.filter(user=user, awaits_mail=True).order_by("-pk"))
    news = [notification for notification in waiting if not notification.read_at]
    address = confirmed_address(user)
    if news and address and user.gets_mail and user.is_active:
        key = signing.Signer(salt=_UNSUBSCRIBE).sign(str(user.pk))
        way_out = absolute_url(reverse("unsubscribe", args=[key]))
        subject = one_line(news[0].text)[:120] if len(news) == 1 else f"{len(news)} notifications"
        _send(
            address,
            subject,
            "notifications",
            {"news": news[:MAX_LISTED], "more": len(news[MAX_LISTED:]), "unsubscribe": way_out},
            # RFC 8058: mail programs offer a button that posts to this address.
            headers={
                "List-Unsubscribe": f"<{way_out}>",
                "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            },
        )
    Notification.objects.filter(pk__in=[row.pk for row in waiting]).update(awaits_mail=False)


def confirmed_address(user: User) -> str | None:
    confirmed = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary")
    return confirmed.values_list("email", flat=True).first()


def subscriber(key: str) -> User | None:
    """The member whose unsubscribe link holds this key."""
    try:
        return User.objects.filter(pk=signing.Signer(salt=_UNSUBSCRIBE).unsign(key)).first()
    except signing.BadSignature:
        return None


def _send(
    to: str,
    subject: str,
    template: str,
    context: dict[str, Any],
    headers: dict[str, str] | None = None,
) -> None:
    body = render_to_string(f"people/mail/{template}.txt", context)
    headers = {"Auto-Submitted": "auto-generated", **(headers or {})}
    EmailMessage(f"[Tagtrail] {subject}", body, to=[to], headers=headers).send()
