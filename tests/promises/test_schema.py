"""Schemathesis: requests drawn from the OpenAPI schema, valid or not, cause no server error."""

import re

import hypothesis
import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from drf_spectacular.generators import SchemaGenerator
from hypothesis import strategies

from tests.promises.routes import ROUTES
from tests.promises.world import undone

pytestmark = pytest.mark.slow

EXAMPLES = 4
BLANK = re.compile(r"{\w+}")


@pytest.fixture
def schema(world):
    # As Django's test client does, or each request would close the test's transaction.
    for signal in request_started, request_finished:
        signal.disconnect(close_old_connections)
    schema = schemathesis.openapi.from_dict(SchemaGenerator().get_schema(public=True))
    schema.app = WSGIHandler()
    yield schema
    for signal in request_started, request_finished:
        signal.connect(close_old_connections)


def test_no_request_is_a_server_error(schema, world, effort, settings):
    settings.API_RATE = "1000000/min"
    routes = {BLANK.sub("", route.pattern): route for route in ROUTES}
    headers = {"Authorization": f"Token {world.keys['api']['key']}", "Host": "testserver"}
    statuses, faults = set(), {}

    def attempt(case):
        # Made-up ids would all stop at 404. test_fuzzing.py tries those.
        blanks = routes[BLANK.sub("", case.path)].blanks_in(world)[0]
        for name in case.path_parameters.keys() - {"action"}:
            case.path_parameters[name] = str(blanks.get(name) or blanks["pk"])
        with undone():
            statuses.add(status := case.call(headers=headers).status_code)
        if status >= 500:
            faults[case.operation.label] = ascii([case.query, case.body])[:300]

    for operation in (found.ok() for found in schema.get_all_operations()):
        modes = schemathesis.GenerationMode if operation.query or operation.body else ["positive"]
        cases = [operation.as_strategy(schemathesis.GenerationMode(mode)) for mode in modes]
        examples = EXAMPLES * effort if len(cases) > 1 else 1
        search = hypothesis.given(strategies.one_of(cases))(attempt)
        hypothesis.settings(max_examples=examples)(search)()
    assert not faults, "\n".join(map(": ".join, faults.items()))
    assert {200, 201, 204, 400} <= statuses
