"""For a running site whose worker fetches from a test's own server."""

from tagtrail.settings import *  # noqa: F403

FETCH_PAGES = FETCH_LOOPBACK = True
