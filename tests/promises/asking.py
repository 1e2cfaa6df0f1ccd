"""Asks any route, with a request that it would accept from the right member."""

import io
import json
import re
import uuid
import zipfile
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from tests.promises.world import activity, address

_CSRF = re.compile(r"\b[A-Za-z0-9]{64}\b")
UPLOADS = re.compile(r"/(upload|file|import|imports|api/workouts)/$")


class Reply(NamedTuple):
    status: int
    location: str
    kind: str
    body: str

    @property
    def is_refusal(self):
        return self.status in (401, 403, 404) or self.location.startswith("/accounts/login/")

    def __contains__(self, word):
        return word in self.body or word in self.location


def good_query(world):
    return {"url": address(0, 1), "tags": "rust", "names": "rust", "id": world.owner.pk}


def good_fields(route):
    """One body that suits most forms and endpoints, as each ignores the fields of the others."""
    start = timezone.now() - timedelta(minutes=20)
    fields = {
        **dict.fromkeys(["name", "title", "text", "into", "search", "key", "note"], "changed"),
        "url": "https://changed.example/",
        "pattern": "changed.example",
        "tag_names": ["changed"],
        "names": ["rust"],
        "visibility": "public",
        "default_visibility": "public",
        "scope": "mine",
        "feed": "all",
        "action": "add_tags",
        "to": "fred",
        "sport": "running",
        "reason": "spam",
        "units": "metric",
    }
    race = {
        "distance_m": 1000,
        "starts_at": start.isoformat(),
        "ends_at": (start + timedelta(hours=3)).isoformat(),
    }
    if UPLOADS.search(route.pattern):
        return fields | {"file": activity(start.timestamp())}
    if not route.is_api:
        return fields | race | _FORM_FIELDS | _FOR_ROUTE.get(route.pattern, {})
    point = {"time": timezone.now().isoformat(), "lat": 39.2, "lon": 9.1}
    fields |= {"points": [point], **_API_FIELDS, **_FOR_ROUTE.get(route.pattern, {})}
    return fields | race if route.pattern == "/api/races/" else fields


_FORM_FIELDS = {
    "unit": "m",
    "mass_start": "True",
    "username": "olive",
    "time": "5:00",
    "decision": "remove",
    "friend": "fred",
    "distance": "1",
    "rate": "10",
    "confirmed": "1",
}
_API_FIELDS = {
    "usernames": ["fred"],
    "ruling": "rejected",
    "traits": [{"distance_m": 1000, "speed_mps": 3}],
    "kind": "tag",
}
_FOR_ROUTE = {
    "/bookmarks/{pk}/mend": {"trust": "1"},
    "/api/bulk-edits/": {"q": "rust"},
    "/api/bin/purge/": {"all": True},
    "/api/bin/restore/": {"all": True},
    "/api/coachings/": {"athlete": "member3"},
    "/api/reports/": {"kind": "member", "id": 0},
    "/api/races/{pk}/page-posts/": {"kind": "results", "on_page": True},
}


class Asker:
    def __init__(self, user):
        self.client = Client()
        if user:
            self.client.force_login(user)
        self.cookies = {name: cookie.value for name, cookie in self.client.cookies.items()}

    def get(self, path, query=None, **options):
        return self.send("get", path, query=query, **options)

    def send(self, method, path, fields=None, *, query=None, as_json=False, **options):
        # No request spends another's rate limit, or logs the next one out.
        cache.key_prefix = uuid.uuid4().hex
        self.client.cookies.clear()
        self.client.cookies.load(self.cookies)
        if query:
            path += "?" + urlencode(query, doseq=True, errors="surrogatepass")
        if as_json:
            options |= {"content_type": "application/json"}
            fields = json.dumps(fields)
        return read(getattr(self.client, method)(path, fields, **options))

    def ask(self, route, method, path, query=None, **changed):
        if method == "get":
            return self.get(path, query)
        fields = good_fields(route) | changed
        as_json = route.is_api and not UPLOADS.search(route.pattern)
        return self.send(method, path, fields, query=query, as_json=as_json)


def read(response):
    kind, data = response.get("Content-Type", "").partition(";")[0], response.getvalue()
    if kind == "application/zip":
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            data = b"".join(map(archive.read, archive.namelist()))
    body = _CSRF.sub("CSRF", data.decode(errors="backslashreplace"))
    return Reply(response.status_code, response.get("Location", ""), kind, body)
