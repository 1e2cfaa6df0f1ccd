"""The only way out to a page that a user named."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from django.conf import settings
from requests_hardened import Config, HTTPSession
from requests_hardened.ip_filter import InvalidIPAddress

MAX_REDIRECTS = 5

Cause = Literal["refused", "no such host", "unreachable"]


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


def fetch(url: str, *, seconds: float, max_bytes: int) -> Fetched:
    if not settings.FETCH_PAGES:
        raise FetchError("refused")
    # Socket time-outs bound neither name look-ups nor headers that trickle in.
    pool = ThreadPoolExecutor(1)
    try:
        reading_ends = time.monotonic() + seconds * 0.9
        return pool.submit(_follow, url, reading_ends, max_bytes).result(seconds)
    except InvalidIPAddress as error:
        raise FetchError("refused") from error
    except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
        unknown = isinstance(error.__cause__, socket.gaierror) and (
            error.__cause__.errno != socket.EAI_AGAIN
        )
        raise FetchError("no such host" if unknown else "unreachable") from error
    finally:
        pool.shutdown(wait=False)


class _Session(HTTPSession):
    def get_redirect_target(self, response: requests.Response) -> None:
        """Even when told not to follow one, requests would read a redirect's whole body."""


def _follow(url: str, deadline: float, max_bytes: int) -> Fetched:
    config = Config(
        ip_filter_enable=True,
        ip_filter_allow_loopback_ips=settings.FETCH_LOOPBACK,
        never_redirect=True,
        default_timeout=None,
        user_agent_override=f"Mozilla/5.0 (compatible; Tagtrail/{settings.VERSION})",
    )
    redirects: list[int] = []
    with _Session(config) as session:
        session.trust_env = False  # A proxy or .netrc would take requests past the guard.
        while len(redirects) <= MAX_REDIRECTS:
            _check_scheme_and_port(url)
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
                        body=_read(response, deadline, max_bytes) if is_text else b"",
                        moved_for_good=bool(redirects) and set(redirects) <= {301, 308},
                    )
                redirects.append(response.status_code)
                url = urljoin(url, requests.Session.get_redirect_target(session, response))
    raise FetchError("unreachable")


def _check_scheme_and_port(url: str) -> None:
    parts = urlsplit(url)
    port_is_allowed = parts.port in (None, *settings.FETCH_PORTS) or settings.FETCH_LOOPBACK
    if parts.scheme not in ("http", "https") or not port_is_allowed:
        raise FetchError("refused")


def _read(response: requests.Response, deadline: float, max_bytes: int) -> bytes:
    body = bytearray()
    try:
        while len(body) < max_bytes and time.monotonic() < deadline:
            if not (chunk := response.raw.read1(max_bytes - len(body), decode_content=True)):
                break
            body += chunk
    except urllib3.exceptions.HTTPError:
        if not body:
            raise
    return bytes(body)
