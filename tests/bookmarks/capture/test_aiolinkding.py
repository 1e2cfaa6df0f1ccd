"""The real client, in an environment of its own: it cannot be installed beside Celery."""

import json
import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def interpreter():
    if not (python := os.environ.get("TAGTRAIL_AIOLINKDING_PYTHON")):
        assert not os.environ.get("CI"), "CI must set TAGTRAIL_AIOLINKDING_PYTHON."
        pytest.skip("Set TAGTRAIL_AIOLINKDING_PYTHON to a Python that has aiolinkding.")
    return python


def test_the_client_manages_a_bookmark(interpreter, site):
    (olive,) = site.add_members("olive")
    script = Path(__file__).with_name("aiolinkding_session.py")
    done = subprocess.run(
        [interpreter, script, site.url, olive.key], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    got = json.loads(done.stdout)
    created = got["created"]
    assert (created["title"], created["tag_names"], created["shared"]) == (
        "Grüße",
        ["a", "b"],
        True,
    )
    assert got["found"]["results"] == [got["single"]] == [created]
    assert got["tag"] == got["tags"]["results"][0]
    assert got["updated"].items() >= {"title": "New", "notes": "Note", "unread": True}.items()
    assert [row["is_archived"] for row in got["archived"]["results"]] == [True]
    assert [row["is_archived"] for row in got["unarchived"]["results"]] == [False]
    assert got["profile"]["enable_sharing"] is True
    assert (got["deleted"], got["wrong_token"]) == ("UnknownEndpointError", "InvalidTokenError")
