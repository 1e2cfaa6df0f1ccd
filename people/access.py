from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails
from rest_framework.decorators import api_view
from rest_framework.request import Request

from people.models import User, Viewer
from people.relationships import members_visible_to, with_standing


class MemberRequest(HttpRequest):
    """The request of a view behind `login_required`, for type annotations."""

    user: User
    htmx: HtmxDetails


class MemberApiRequest(Request):
    """The same, behind `IsAuthenticated`."""

    user: User


def member_api_view(methods: Sequence[str]) -> Callable[[Callable[..., HttpResponseBase]], Any]:
    """`api_view`, typed for a view that takes a `MemberApiRequest`."""
    return api_view(methods)


def member_or_404(viewer: Viewer, username: str) -> User:
    """The member with their standing. One who is suspended or blocked does not exist."""
    members = with_standing(members_visible_to(viewer), viewer)
    return get_object_or_404(members, username=username)
