from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from people.models import User, Viewer
from people.relationships import members_visible_to, with_standing


class MemberRequest(HttpRequest):
    """The request of a view behind `login_required`, for type annotations."""

    user: User


class MemberApiRequest(Request):
    """The same, behind `IsAuthenticated`."""

    user: User


def member_or_404(viewer: Viewer, username: str) -> User:
    """The member with their standing. One who is suspended or blocked does not exist."""
    members = with_standing(members_visible_to(viewer), viewer)
    return get_object_or_404(members, username=username)
