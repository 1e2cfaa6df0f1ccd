"""The cast and the tools that all tests share."""

import itertools
import os
import uuid
from pathlib import Path

import hypothesis
import pytest
from django.core.cache import cache
from django.test import Client
from django.utils.module_loading import autodiscover_modules
from rest_framework.test import APIClient

from bookmarks.services import save_bookmark
from common import worker
from people.models import Friendship, User
from people.tokens import create_token
from tests.support.running_site import running_site
from tests.support.web import web_server

# As a worker does when it starts.
autodiscover_modules("tasks")

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _empty_cache():
    # Clearing would flush a Redis that parallel tests share.
    cache.key_prefix = uuid.uuid4().hex


@pytest.fixture
def make_user(db):
    return lambda username, **fields: User.objects.create_user(username, **fields)


@pytest.fixture
def befriend():
    def befriend(one, other):
        Friendship.objects.bulk_create(
            [Friendship(user=one, other=other), Friendship(user=other, other=one)]
        )

    return befriend


@pytest.fixture
def owner(make_user):
    return make_user("olive")


@pytest.fixture
def friend(make_user, befriend, owner):
    friend = make_user("fred")
    befriend(owner, friend)
    return friend


@pytest.fixture
def stranger(make_user):
    return make_user("sam")


@pytest.fixture
def save(db):
    """`save(owner, "python web", title=...)` adds a bookmark, at a new address unless given one."""
    numbers = itertools.count(1)

    def save(owner, tags="", **fields):
        fields.setdefault("url", f"https://example.org/{next(numbers)}")
        return save_bookmark(owner=owner, tag_names=tags.split(), **fields)

    return save


@pytest.fixture
def visit(db):
    """`visit(owner).get(...)` asks for pages as a member; `visit(None)` as a visitor."""

    def visit(user):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return visit


@pytest.fixture
def api(db):
    def api(user):
        client = APIClient()
        if user:
            client.credentials(HTTP_AUTHORIZATION=f"Token {create_token(user=user)}")
        return client

    return api


@pytest.fixture
def run_jobs(db):
    """Runs what is due, as a worker would, and fails the test if a job does."""

    def run_jobs():
        while worker.run_next():
            failed = worker.Job.objects.filter(failures__gt=0).first()
            assert not failed, failed.error

    return run_jobs


@pytest.fixture
def web(settings):
    """A web server of our own on loopback, which the fetcher may reach."""
    settings.FETCH_PAGES = settings.FETCH_LOOPBACK = True
    with web_server() as server:
        yield server


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A whole site under `serve`, with its real worker and beat, on a database of its own."""
    with running_site(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("TAGTRAIL_REAL_DATA"):
        pytest.skip("Set TAGTRAIL_REAL_DATA to run the tests on real data.")
    return Path(os.environ["TAGTRAIL_REAL_DATA"])
