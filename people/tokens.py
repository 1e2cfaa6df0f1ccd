"""API tokens. Only their digests are stored."""

import hashlib
import secrets

from rest_framework import authentication, exceptions
from rest_framework.request import Request

from people.models import ApiToken, User


def new_key() -> str:
    return secrets.token_hex(20)


def digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def create_token(*, user: User, name: str = "") -> str:
    key = new_key()
    ApiToken.objects.create(user=user, name=name, digest=digest(key))
    return key


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        keyword, _, key = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if keyword.lower() not in ("token", "bearer"):
            return None
        try:
            return User.objects.get(api_tokens__digest=digest(key.strip()), is_active=True), None
        except User.DoesNotExist:
            raise exceptions.AuthenticationFailed("Invalid token.") from None
