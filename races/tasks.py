from datetime import timedelta

from common.jobs import job
from races import demo_runners
from races.services.announcing import announce_due


@job(every=timedelta(seconds=30))
def announce(key: str) -> None:
    announce_due()


@job()
def move_demo_runners(key: str) -> timedelta | None:
    """The key is the organiser of the demo's live race. The job ends when they are deleted."""
    return timedelta(seconds=1) if demo_runners.keep_running(int(key)) else None
