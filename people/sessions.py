"""Django's own session and login, with the two queries of every request worded only once."""

from typing import Any

from allauth.account import auth_backends
from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

from common.compiled import Compiled
from people.models import User

_active_member = Compiled(lambda pk: User.objects.filter(pk=pk, is_active=True))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT session_data FROM django_session"
                " WHERE session_key = %s AND expire_date > %s",
                [self.session_key, now],
            )
            row = cursor.fetchone()
        # Django deals with a key that is unknown or has expired.
        return self.decode(row[0]) if row else super().load()


class AuthenticationBackend(auth_backends.AuthenticationBackend):
    def get_user(self, user_id: int) -> User | None:
        return _active_member.first(user_id)
