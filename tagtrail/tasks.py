from django.db import transaction
from django.utils import timezone

from common.errors import Refused
from common.jobs import job
from people.models import User
from tagtrail.accounts import delete_member


@job(lane="import")
def erase_member(key: str) -> None:
    if user := User.objects.filter(pk=key, is_active=False).first():
        delete_member(user)


@transaction.atomic
def close_account(user: User) -> None:
    """The member is gone from the site at once; erasing a large library follows."""
    admins = User.objects.filter(is_superuser=True, is_active=True)
    if user.is_superuser and not admins.exclude(pk=user.pk).exists():
        raise Refused("You are this site's only admin. Make someone else an admin first.")
    User.objects.filter(pk=user.pk).update(is_active=False, ties_changed_at=timezone.now())
    erase_member.enqueue(user.pk)
