"""Rate limits, counted in the cache over fixed windows."""

import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from common.core.rates import parse_rate
from common.errors import TooFast


def spend(action: str, who: object, rate: str) -> None:
    """Count one use, or raise TooFast. `action` is a plural noun for the message."""
    allowed, seconds = parse_rate(rate)
    window, elapsed = divmod(int(time.time()), seconds)
    key = f"rate:{action.replace(' ', '-')}:{who}:{window}"
    try:
        used = cache.incr(key)
    except ValueError:
        used = 1 if cache.add(key, 1, seconds) else cache.incr(key)
    if used > allowed:
        wait = seconds - elapsed
        pause = f"{wait} seconds" if wait < 120 else f"{wait // 60} minutes"
        raise TooFast(f"Too many {action}: the limit is {rate}. Try again in {pause}.", wait=wait)


def client_address(request: HttpRequest) -> str:
    """A proxy appends the address that it saw. An HTTPS site has one; so may this machine."""
    peer = request.META.get("REMOTE_ADDR", "")
    is_proxy = settings.HTTPS or peer in ("127.0.0.1", "::1")
    forwarded = request.headers.get("X-Forwarded-For") if is_proxy else None
    return (forwarded or peer).rpartition(",")[2].strip()
