from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.utils import is_mfa_enabled
from allauth.socialaccount.models import SocialAccount
from django.db.models import QuerySet

from people import selectors
from people.accounts import SETTINGS
from people.facebook.selectors import facebook_friend_ids
from people.models import User


def takeout(user: User) -> dict[str, Any]:
    """What this package holds about a member, less secrets and others' blocks and reports."""
    facts = ["username", "email", "date_joined", "last_login", *SETTINGS]
    return {
        "account": {name: getattr(user, name) for name in facts},
        "email_addresses": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "two_factor_login": is_mfa_enabled(user),
        **{name: _usernames(select(user)) for name, select in selectors.LISTS.items()},
        "facebook_account": SocialAccount.objects.filter(user=user)
        .values_list("extra_data", flat=True)
        .first(),
        "facebook_friends": _usernames(selectors.listed(user, facebook_friend_ids(user))),
        "api_tokens": list(user.api_tokens.order_by("pk").values("name", "created_at")),
        "invitations": list(user.invitations.order_by("pk").values("note", "expires_at")),
        "notifications": list(
            user.notifications.order_by("pk").values("kind", "text", "created_at", "read_at")
        ),
        "reports": list(
            user.reports.order_by("pk").values("kind", "excerpt", "reason", "details", "created_at")
        ),
    }


def _usernames(members: QuerySet[User]) -> list[str]:
    return list(members.values_list("username", flat=True))
