"""API tokens. Only their digests are stored."""

import hashlib
import secrets

from rest_framework import authentication, exceptions
from rest_framework.request import Request

from common.core.text import one_line
from common.errors import Refused
from people.models import ApiToken, User

MAX_TOKENS = 100


def new_key() -> str:
    return secrets.token_hex(20)


def digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def create_token(*, user: User, name: str = "") -> str:
    key = new_key()
    ApiToken.objects.create(user=user, name=one_line(name), digest=digest(key))
    return key


def create_own_token(*, user: User, name: str = "") -> str:
    """As a member may; an operator's command has no limit."""
    if user.api_tokens.count() >= MAX_TOKENS:
        raise Refused(f"You may have {MAX_TOKENS} tokens at most. Revoke one first.")
    return create_token(user=user, name=name)


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        keyword, _, key = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if keyword.lower() not in ("token", "bearer"):
            return None
        try:
            return User.objects.get(api_tokens__digest=digest(key.strip()), is_active=True), None
        except User.DoesNotExist:
            raise exceptions.AuthenticationFailed("Invalid token.") from None
