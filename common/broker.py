from queue import Empty
from typing import Any

from kombu.transport import filesystem


class Channel(filesystem.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        try:
            return super()._get(queue)
        except ValueError:
            # Read before its writer had filled it. The sweep makes up for the lost message.
            raise Empty from None


class Transport(filesystem.Transport):
    """Kombu's filesystem transport, on which a half-written message would end the worker."""

    Channel = Channel
