"""The only way out to a page that a user named."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urljoin

import requests
import urllib3
from django.conf import settings
from requests_hardened import Config, HTTPSession
from requests_hardened.ip_filter import InvalidIPAddress

MAX_REDIRECTS = 5
CHUNK_BYTES = 65_536
# Names that mean something only inside a network. They are not even looked up.
LOCAL_ENDINGS = (
    ".local",
    ".localdomain",
    ".localhost",
    ".lan",
    ".home",
    ".home.arpa",
    ".corp",
    ".internal",
    ".intranet",
    ".onion",
    ".i2p",
)

Cause = Literal["refused", "no such host", "unreachable"]

_sockets: ContextVar[list[socket.socket]] = ContextVar("sockets")


class FetchError(Exception):
    """`refused` means by our own rules: fetching is off, or the address is not public."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


@dataclass(frozen=True)
class Fetched:
    url: str
    status: int
    content_type: str
    body: bytes  # Cut at the size or time limit; empty unless it is text.
    moved_for_good: bool


def fetch(url: str, *, seconds: float, max_bytes: int, until: bytes = b"") -> Fetched:
    """Reading also stops once the body holds `until`, in any case."""
    if not settings.FETCH_PAGES:
        raise FetchError("refused")
    # Socket time-outs bound neither name look-ups nor a reply that trickles in. So a thread
    # fetches, and this one hangs up on the server when the time is nearly over.
    sockets: list[socket.socket] = []
    pool = ThreadPoolExecutor(1, initializer=_sockets.set, initargs=(sockets,))
    patience = seconds * 0.9
    try:
        fetching = pool.submit(_follow, url, time.monotonic() + patience, max_bytes, until)
        if wait([fetching], patience).not_done:
            for connected in sockets:
                with suppress(OSError):
                    socket.socket.shutdown(connected, socket.SHUT_RDWR)
        return fetching.result(seconds - patience)
    except InvalidIPAddress as error:
        raise FetchError("refused") from error
    except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
        unknown = isinstance(error.__cause__, socket.gaierror) and (
            error.__cause__.errno != socket.EAI_AGAIN
        )
        raise FetchError("no such host" if unknown else "unreachable") from error
    finally:
        pool.shutdown(wait=False)


class _Connection(urllib3.connection.HTTPConnection):
    def connect(self) -> None:
        super().connect()
        _sockets.get().append(self.sock)


class _SecureConnection(_Connection, urllib3.connection.HTTPSConnection):
    pass


class _Pool(urllib3.HTTPConnectionPool):
    ConnectionCls = _Connection


class _SecurePool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _SecureConnection


class _Session(HTTPSession):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.trust_env = False  # A proxy or .netrc would take requests past the guard.
        for adapter in self.adapters.values():
            adapter.poolmanager.pool_classes_by_scheme = {"http": _Pool, "https": _SecurePool}

    def get_redirect_target(self, response: requests.Response) -> None:
        """Even when told not to follow one, requests would read a redirect's whole body."""


def _follow(url: str, deadline: float, max_bytes: int, until: bytes) -> Fetched:
    config = Config(
        ip_filter_enable=True,
        ip_filter_allow_loopback_ips=settings.FETCH_LOOPBACK,
        never_redirect=True,
        default_timeout=None,
        user_agent_override=f"Mozilla/5.0 (compatible; Tagtrail/{settings.VERSION})",
    )
    redirects: list[int] = []
    with _Session(config) as session:
        while len(redirects) <= MAX_REDIRECTS:
            _check_address(url)
            with session.get(url, stream=True, timeout=deadline - time.monotonic()) as response:
                if not response.is_redirect:
                    content_type = response.headers.get("Content-Type", "").lower()
                    is_text = not content_type or content_type.startswith(
                        ("text/", "application/xhtml")
                    )
                    return Fetched(
                        url=url,
                        status=response.status_code,
                        content_type=content_type,
                        body=_read(response, deadline, max_bytes, until) if is_text else b"",
                        moved_for_good=bool(redirects) and set(redirects) <= {301, 308},
                    )
                redirects.append(response.status_code)
                url = urljoin(url, requests.Session.get_redirect_target(session, response))
    raise FetchError("unreachable")


def _check_address(url: str) -> None:
    # The parser that requests uses: others disagree with it over backslashes.
    parts = urllib3.util.parse_url(url)
    host = (parts.host or "").rstrip(".")
    is_local = host.endswith(LOCAL_ENDINGS) or not ("." in host or ":" in host)
    port_is_allowed = parts.port in (None, *settings.FETCH_PORTS) or settings.FETCH_LOOPBACK
    if parts.scheme not in ("http", "https") or is_local or not port_is_allowed:
        raise FetchError("refused")


def _read(response: requests.Response, deadline: float, max_bytes: int, until: bytes) -> bytes:
    body = bytearray()
    try:
        while len(body) < max_bytes and time.monotonic() < deadline:
            size = min(CHUNK_BYTES, max_bytes - len(body))
            if not (chunk := response.raw.read1(size, decode_content=True)):
                break
            body += chunk
            if until and until in body[-len(chunk) - len(until) :].lower():
                break
    except urllib3.exceptions.HTTPError:
        if not body:
            raise
    return bytes(body)


def resolves(host: str) -> bool:
    try:
        return bool(socket.getaddrinfo(host, None))
    except (OSError, UnicodeError):
        return False
