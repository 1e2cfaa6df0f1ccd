from datetime import timedelta

import pytest
from django.utils import timezone

from bookmarks.reader import tasks
from tests.support.names import names

__all__ = ["names"]


@pytest.fixture
def later(time_machine, run_jobs):
    """`later(days=1)` moves the clock, and does what the fetcher's schedule would."""
    time_machine.move_to(timezone.now(), tick=False)

    def later(**delay):
        time_machine.shift(timedelta(**(delay or {"seconds": 3})))
        tasks.admit_links.enqueue()
        run_jobs()

    return later
