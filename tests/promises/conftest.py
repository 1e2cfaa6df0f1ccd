import os

import pytest

from tests.promises.asking import Asker
from tests.promises.world import VIEWERS, World
from tests.support.graph import facebook_stand_in


@pytest.fixture
def public_world(db, settings, time_machine):
    time_machine.move_to("2027-03-03 12:00Z", tick=False)
    with facebook_stand_in(settings):
        yield World()


@pytest.fixture
def world(public_world, askers):
    # Logging in comes first, as it ends a link for resetting the password.
    return public_world.complete()


@pytest.fixture
def askers(public_world):
    return {role: Asker(public_world.users.get(role)) for role in VIEWERS}


@pytest.fixture(scope="session")
def effort():
    """TAGTRAIL_FUZZ=20 makes each fuzzer try twenty times as much."""
    return int(os.environ.get("TAGTRAIL_FUZZ", "1"))
