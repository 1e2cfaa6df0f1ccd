import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

log = logging.getLogger(__name__)

RETRY_SECONDS = 5


def _with_stand_in(name: str) -> Callable[..., Any]:
    def call(self: "OptionalRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= OptionalRedisCache.retry_at:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                log.warning("Redis is away, so this process caches by itself: %s", error)
                OptionalRedisCache.retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(self.stand_in, name)(*args, **kwargs)

    return call


class OptionalRedisCache(RedisCache):
    """Redis, with local memory standing in while it is down, so that no request fails."""

    retry_at = 0.0
    stand_in = LocMemCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 20_000}})

    add = _with_stand_in("add")
    delete = _with_stand_in("delete")
    delete_many = _with_stand_in("delete_many")
    get = _with_stand_in("get")
    get_many = _with_stand_in("get_many")
    has_key = _with_stand_in("has_key")
    incr = _with_stand_in("incr")
    set = _with_stand_in("set")
    set_many = _with_stand_in("set_many")
    touch = _with_stand_in("touch")
