"""How an import's pending bookmarks and its remarks are stored."""

from collections.abc import Iterable
from datetime import datetime
from operator import attrgetter

import orjson

from bookmarks.core.formats import Entry
from bookmarks.core.formats.fitting import Incoming
from bookmarks.transfer.models import Import, Outcome, Remark
from common.bulk import insert_rows
from common.core.text import one_line

MAX_QUOTED = 300
MAX_REASON = 1_000

RemarkRow = tuple[int, str, str, str, str]

_values_of = attrgetter(*Incoming.__slots__)


def pack(bookmarks: Iterable[Incoming]) -> bytes:
    return orjson.dumps(list(map(_values_of, bookmarks)))


def unpack(packed: bytes | memoryview) -> list[Incoming]:
    rows = orjson.loads(packed)
    for row in rows:
        row[-2:] = map(datetime.fromisoformat, row[-2:])
    return [Incoming(*row) for row in rows]


def remark(position: int, outcome: Outcome, about: Entry | Incoming, *reasons: str) -> RemarkRow:
    url, title = one_line(about.url[:MAX_QUOTED]), one_line(about.title[:MAX_QUOTED])
    return position, outcome.value, url, title, one_line(" ".join(reasons)[:MAX_REASON])


def store_remarks(source: Import, remarks: Iterable[RemarkRow]) -> None:
    fields = ["source", "position", "outcome", "url", "title", "reason"]
    insert_rows(Remark, fields, ((source.pk, *row) for row in remarks))
