from datetime import timedelta

from django.conf import settings

from bookmarks.reader import queue, visits
from common.jobs import AT_ONCE, job


@job(lane="fetch", every=timedelta(minutes=1))
def visit_links(key: str) -> timedelta | None:
    """One job for the whole site, so that the limit per host holds with any number of workers."""
    if not settings.FETCH_PAGES:
        return None
    if visits.visit_round():
        return AT_ONCE
    return queue.HOST_REST if queue.due().exists() else None


@job(lane="fetch", every=timedelta(minutes=20))
def admit_links(key: str) -> None:
    """The key is a member's id, or empty for everyone."""
    if settings.FETCH_PAGES:
        queue.admit(int(key) if key else None)
        visit_links.enqueue()
