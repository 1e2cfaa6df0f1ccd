"""What the REST framework's settings point at."""

from typing import TYPE_CHECKING, Any

import orjson
from django.conf import settings
from rest_framework import pagination, renderers, throttling
from rest_framework.request import Request
from rest_framework.utils.encoders import JSONEncoder

from common import limits

if TYPE_CHECKING:
    from rest_framework.views import APIView

MAX_OFFSET = 10**9


class JSONRenderer(renderers.JSONRenderer):
    def render(self, data: Any, *args: Any, **kwargs: Any) -> bytes:
        if data is None:
            return b""
        options = orjson.OPT_UTC_Z | orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
        try:
            return orjson.dumps(data, default=JSONEncoder().default, option=options)
        except orjson.JSONEncodeError:
            # A refusal may quote half a surrogate pair, which only an escape can express.
            return JSONEncoder().encode(data).encode()


class Pagination(pagination.LimitOffsetPagination):
    default_limit = 100
    max_limit = 10_000

    def get_offset(self, request: Request) -> int:
        return min(super().get_offset(request), MAX_OFFSET)


class Throttle(throttling.BaseThrottle):
    def allow_request(self, request: Request, view: "APIView") -> bool:
        who = request.user.pk or limits.client_address(request)
        limits.spend("API requests", who, settings.API_RATE)
        return True
