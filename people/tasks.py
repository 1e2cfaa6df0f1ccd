from datetime import timedelta

from allauth.account.models import EmailAddress
from django.utils import timezone

from common.jobs import job
from people import mail
from people.models import Invitation, Notification, User

NOTIFICATIONS_KEPT = timedelta(days=365)


@job()
def mail_reset_link(key: str) -> None:
    pk, _, address = key.partition(":")
    if user := User.objects.filter(pk=pk, is_active=True).first():
        mail.send_reset_link(user, address)


@job()
def mail_confirmation_link(key: str) -> None:
    if address := EmailAddress.objects.filter(pk=key, verified=False).first():
        mail.send_confirmation_link(address)


@job()
def mail_notifications(key: str) -> None:
    if user := User.objects.filter(pk=key).first():
        mail.send_notifications(user)


@job(every=timedelta(days=1))
def tidy(key: str) -> None:
    Invitation.objects.filter(expires_at__lt=timezone.now()).delete()
    Notification.objects.filter(created_at__lt=timezone.now() - NOTIFICATIONS_KEPT).delete()
