"""Odd values in every blank, query parameter and field: never a server error."""

import re
import traceback
from contextlib import contextmanager
from random import Random
from urllib.parse import quote

import pytest
from django.contrib import admin
from django.http import QueryDict
from django.test.client import BOUNDARY, encode_multipart
from django.urls import reverse

from tests.promises.asking import UPLOADS, Asker, good_fields, good_query
from tests.promises.routes import ROUTES
from tests.promises.world import undone

pytestmark = pytest.mark.slow

HUGE = "9" * 30
TEXTS = [
    *["", " ", "\0", "a\0b", "\r\nX: 1", "%", "\\", "'", '"', "-", "/", "//", "..", ",", "#", "*"],
    *["²", "٣", "İß", "\u202e", "\ufffe", "\u200b", "\u0301", "💥" * 70, "ﷺ" * 60, "x" * 9000],
    *["0", "-1", str(2**31), str(2**63), HUGE, "9" * 5000, f"1_{HUGE}", "nan", "inf", "1e308"],
    *["1e-320", "0:00", f"{HUGE}:00", "0001-01-01", "9999-12-31", "0001-01-01T00:00:00+23:59"],
    *["9999-12-31T23:59:59-23:59", "9999-12-31T23:59:59", "0001-01-01T00:00:00"],
    *["http://[", "https://\u2100/", "https://a:99999/", "url:http://[", "before:0001-01-01"],
]
JSON_VALUES = [None, True, -1, 10**30, 1e308, 1e-320, "\ud800", [], {}, [None], [[]], [{}]]
JSON_VALUES += [["\0"], ["\ud800"], [10**30], {"a": 1}]
AS_FORM = f"multipart/form-data; boundary={BOUNDARY}"


@contextmanager
def names_read():
    """Notes the names that views look up, so that no parameter needs listing here."""
    names = set()

    def noting(method):
        def look_up(self, name, *arguments, **options):
            names.add(name)
            return method(self, name, *arguments, **options)

        return look_up

    with pytest.MonkeyPatch.context() as patch:
        for method in "__getitem__", "__contains__", "getlist":
            patch.setattr(QueryDict, method, noting(getattr(QueryDict, method)))
        yield names


class Fuzzer:
    def __init__(self, effort):
        self.tries, self.rng, self.crashes = effort, Random(1), {}

    def some(self, values):
        return self.rng.sample(values, min(self.tries, len(values)))

    def attempt(self, send, *arguments, **options):
        label = ascii([arguments, options])
        try:
            with undone():
                assert send(*arguments, **options).status < 500
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if "site-packages" not in frame.filename][-1]
            where = f"{type(error).__name__} at {ours.filename}:{ours.lineno}"
            label = re.sub(r"(.)\1{20,}|Route\(.*?\)", r"\1…", label)
            self.crashes.setdefault(where, f"{label[:200]}: {error!a:.150}")

    def fuzz_query(self, asker, path, query):
        with names_read() as names, undone():
            asker.get(path, query)
        for name in sorted(names):
            for value in self.some(TEXTS):
                self.attempt(asker.get, path, query | {name: value})

    def fuzz_body(self, asker, route, method, path, query):
        form = encode_multipart(BOUNDARY, good_fields(route))
        with names_read() as names, undone():
            asker.send(method, path, form, query=query, content_type=AS_FORM)
        is_json = route.is_api and not UPLOADS.search(route.pattern)
        for name in sorted(names):
            for value in self.some(TEXTS + JSON_VALUES if is_json else TEXTS):
                self.attempt(asker.ask, route, method, path, query, **{name: value})
        for body in self.some(JSON_VALUES) if route.is_api else ():
            self.attempt(asker.send, method, path, body, as_json=True)


@pytest.fixture
def fuzzer(effort):
    fuzzer = Fuzzer(effort)
    yield fuzzer
    assert not fuzzer.crashes, "\n".join(map(": ".join, fuzzer.crashes.items()))


def test_blanks(world, askers, fuzzer):
    for route in ROUTES:
        blanks = {"action": "follow", "code": "0"} | route.blanks_in(world)[0]
        for name in re.findall(r"{(\w+)}", route.pattern):
            for value in [HUGE, *fuzzer.some(TEXTS)]:
                path = route.path(blanks | {name: quote(value, safe="")})
                for method in route.methods:
                    fuzzer.attempt(askers["owner"].ask, route, method, path)


@pytest.mark.parametrize("is_api", [False, True], ids=["pages", "api"])
def test_queries_and_bodies(world, askers, fuzzer, is_api):
    query = good_query(world) | {"kind": "member"}
    for route in (route for route in ROUTES if route.is_api == is_api):
        path = route.paths_in(world)[0]
        asker = askers["visitor" if route.is_entrance or route.key else "owner"]
        for method in route.methods:
            if method != "get":
                fuzzer.fuzz_body(asker, route, method, path, query)
            elif path != "/api/schema/":
                fuzzer.fuzz_query(asker, path, query)


def test_the_admins_searches(world, make_user, fuzzer):
    asker = Asker(make_user("ada", is_staff=True, is_superuser=True))
    for model, model_admin in admin.site._registry.items():
        path = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for value in fuzzer.some(TEXTS) if model_admin.search_fields else ():
            fuzzer.attempt(asker.get, path, {"q": value})


def test_values_that_a_short_run_would_miss(world, askers):
    route = {route.pattern: route for route in ROUTES}
    for pattern, fields in [
        ("/api/bookmarks/", {"visibility": "\ud800"}),
        ("/races/{pk}/invite/", {"friend": "a\0b"}),
    ]:
        path = route[pattern].paths_in(world)[0]
        assert askers["owner"].ask(route[pattern], "post", path, **fields).status == 400
    assert askers["visitor"].get("/accounts/login/", {"next": "http://["}).status == 200
