import zlib
from collections.abc import Iterator

from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.utils import timezone

from bookmarks.core.formats import Entry
from bookmarks.core.formats.writing import WRITERS
from bookmarks.models import Bookmark
from common.limits import spend
from common.responses import download
from people.models import User

ROWS_AT_ONCE = 1_000
EXPORT_RATE = "600/hour"


def export_library(*, owner: User, kind: str) -> Iterator[bytes]:
    """The whole library, archive and private notes included. `kind` is a key of WRITERS."""
    return WRITERS[kind].write(_entries(owner))


def export_response(request: HttpRequest, *, owner: User, kind: str) -> StreamingHttpResponse:
    if kind not in WRITERS:
        raise Http404
    spend("exports", owner.pk, EXPORT_RATE)
    chunks = export_library(owner=owner, kind=kind)
    compress = "gzip" in request.headers.get("Accept-Encoding", "")
    response = download(
        _lightly_gzipped(chunks) if compress else chunks,
        name=f"tagtrail-{owner.username}-{timezone.localdate()}.{kind}",
        content_type=WRITERS[kind].content_type,
    )
    response["Cache-Control"] = "private, no-store"
    if compress:
        response["Content-Encoding"] = "gzip"
    return response


def _lightly_gzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """At the middleware's level, compressing takes longer than all the rest of an export."""
    compressor = zlib.compressobj(level=1, wbits=16 + zlib.MAX_WBITS)
    yield from map(compressor.compress, chunks)
    yield compressor.flush()


def _entries(owner: User) -> Iterator[Entry]:
    # The order of an index, so that the database sorts nothing and memory stays flat.
    bookmarks = Bookmark.objects.filter(owner=owner).order_by("is_archived", "date_added", "id")
    rows = bookmarks.values_list(
        *("url", "title", "description", "notes", "tags"),
        *("date_added", "date_modified", "visibility", "unread", "is_archived"),
    )
    for url, title, description, notes, tags, *state in rows.iterator(ROWS_AT_ONCE):
        yield Entry(url, title, description, notes, tags.split(), [], *state)
