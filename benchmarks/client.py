"""A thin HTTP client, so that little of what is timed is its own."""

import json
import statistics
import time
from collections.abc import Sequence
from http.client import HTTPConnection, RemoteDisconnected
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests


class Reply(NamedTuple):
    ms: float
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self.url, self.headers = url, headers
        self.connection = HTTPConnection(urlsplit(url).netloc, timeout=1800)

    def again(self) -> "Client":
        """The same login on a connection of its own."""
        return Client(self.url, self.headers)

    def ask(self, path: str, body: object = None) -> Reply:
        try:
            return self._ask(path, body)
        except (RemoteDisconnected, ConnectionError):
            # The server closed an idle connection.
            self.connection.close()
            return self._ask(path, body)

    def _ask(self, path: str, body: object) -> Reply:
        headers = self.headers | {"Content-Type": "application/json"}
        content = None if body is None else json.dumps(body).encode()
        started = time.perf_counter()
        self.connection.request("GET" if body is None else "POST", path, content, headers)
        response = self.connection.getresponse()
        answer = response.read()
        elapsed = (time.perf_counter() - started) * 1000
        if response.status >= 300:
            raise RuntimeError(f"{self.url}{path} answered {response.status}: {answer[:200]!r}")
        return Reply(elapsed, answer)


def log_in(page: str, fields: dict[str, str]) -> requests.Session:
    """Logs in to a Django site. The session is then ready to post forms."""
    session = requests.Session()
    # uWSGI hangs up after each reply without saying so.
    session.headers["Connection"] = "close"

    def csrf_token() -> str:
        return next(str(cookie.value) for cookie in session.cookies if "csrf" in cookie.name)

    session.get(page)
    session.close()
    reply = session.post(
        page, fields | {"csrfmiddlewaretoken": csrf_token()}, allow_redirects=False
    )
    if not reply.is_redirect:
        raise SystemExit(f"Could not log in at {page}")
    session.headers["X-CSRFToken"] = csrf_token()
    return session


def cookie_header(session: requests.Session) -> dict[str, str]:
    return {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in session.cookies)}


def p50_p95(times: Sequence[float]) -> tuple[float, float]:
    if len(times) == 1:
        return times[0], times[0]
    return statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
