from typing import Any

from django.db.models import F

from bookmarks.reader.models import Consent, LinkCheck
from people.models import User


def takeout(user: User) -> dict[str, Any]:
    checks = LinkCheck.objects.filter(owner=user, checked_at__isnull=False)
    return {
        "consent": Consent.objects.filter(owner=user).values(),
        "link_checks": checks.values("state", "checked_at", "moved_to", url=F("bookmark__url")),
    }
