"""A quick look at a page, for the add form and the API's `check`."""

from bookmarks.reader.core.pages import Metadata, decoded, is_html, metadata_of
from common.fetching import FetchError, fetch

__all__ = ["Metadata", "peek"]

# Leaves time to parse within the two seconds that a caller may wait.
SECONDS = 1.8
MAX_BYTES = 1_000_000


def peek(url: str) -> Metadata:
    """Empty when unknown. Never cached: a quick answer would tell that someone else had looked."""
    try:
        page = fetch(url, seconds=SECONDS, max_bytes=MAX_BYTES, until=b"</head>")
    except FetchError:
        return Metadata()
    if page.status != 200 or not is_html(page.content_type):
        return Metadata()
    return metadata_of(decoded(page.body, page.content_type))
