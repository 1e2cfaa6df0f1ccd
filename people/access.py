from django.http import HttpRequest

from people.models import User


class MemberRequest(HttpRequest):
    """The request of a view behind `login_required`, for type annotations."""

    user: User
