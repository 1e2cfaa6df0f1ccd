"""A quick look at a page, for the add form and the API's `check`."""

from bookmarks.reader.core.pages import Metadata, decoded, is_html, metadata_of
from common.errors import TooFast
from common.fetching import FetchError, fetch
from common.limits import spend
from people.models import User

# Leaves time to parse within the two seconds that a caller may wait.
SECONDS = 1.8
MAX_BYTES = 1_000_000
RATE = "120/min"


def peek_for(member: User, url: str) -> Metadata:
    """Past the rate it is empty too, as extensions ask about every tab and expect no failure."""
    try:
        spend("looks at pages", member.pk, RATE)
    except TooFast:
        return Metadata()
    return peek(url)


def peek(url: str) -> Metadata:
    """Empty when unknown. Never cached: a quick answer would tell that someone else had looked."""
    try:
        page = fetch(url, seconds=SECONDS, max_bytes=MAX_BYTES, until=b"</head>")
    except FetchError:
        return Metadata()
    if page.status != 200 or not is_html(page.content_type):
        return Metadata()
    return metadata_of(decoded(page.body, page.content_type))
