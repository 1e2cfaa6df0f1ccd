import io
import logging

from django.core.handlers.base import BaseHandler
from django.test import Client

from tests.promises.routes import ROUTES


def test_no_key_reaches_the_log_even_when_its_request_crashes(world, monkeypatch):
    def crash(handler, request):
        raise RuntimeError(f"{request.get_full_path()} {request.headers}")

    # The site's own handler, with the formatter that the settings gave it.
    (console,) = (each for each in logging.getLogger().handlers if each.name == "console")
    monkeypatch.setattr(console, "stream", log := io.StringIO())
    monkeypatch.setattr(BaseHandler, "_get_response", crash)
    client = Client(raise_request_exception=False)
    client.force_login(world.owner)
    keyed = [path for route in ROUTES if route.key for path in route.paths_in(world)]
    for path in keyed:
        reply = client.get(path, headers={"Authorization": f"Token {world.keys['api']['key']}"})
        assert reply.status_code == 500
    assert log.getvalue().count("Internal Server Error") == len(keyed)
    for key in [client.session.session_key, *(blanks["key"] for blanks in world.keys.values())]:
        assert key[-20:] not in log.getvalue()
