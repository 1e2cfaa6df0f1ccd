from collections.abc import Callable
from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

known_time_zones = cache(available_timezones)


class TimeZoneMiddleware:
    """Pages show times in the member's chosen zone, or else the browser's. The API uses UTC."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        name = ""
        if not request.path.startswith("/api/"):
            name = getattr(request.user, "time_zone", "") or unquote(request.COOKIES.get("tz", ""))
        with timezone.override(name if name and name in known_time_zones() else None):
            return self.get_response(request)
