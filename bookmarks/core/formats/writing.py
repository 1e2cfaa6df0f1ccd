"""Write entries as Netscape HTML, JSON or CSV, a piece at a time. The readers undo each exactly."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

import orjson

from bookmarks.core.formats.entry import Entry
from bookmarks.core.formats.netscape import ARCHIVED_TAG, GENERATOR, NOTES_END, NOTES_START
from common.core.batches import batched
from common.core.spreadsheet import csv_chunks

ENTRIES_PER_PIECE = 500

_NETSCAPE_HEAD = f"""<!DOCTYPE NETSCAPE-Bookmark-file-1>
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
{GENERATOR}
<TITLE>Bookmarks</TITLE>
<H1>Bookmarks</H1>
<DL><p>
"""
_CSV_COLUMNS = (
    *("url", "title", "description", "notes", "tags", "visibility"),
    *("unread", "archived", "date_added", "date_modified"),
)


class Writer(NamedTuple):
    content_type: str
    write: Callable[[Iterable[Entry]], Iterator[bytes]]


def write_netscape(entries: Iterable[Entry]) -> Iterator[bytes]:
    yield _NETSCAPE_HEAD.encode()
    for piece in batched(entries, ENTRIES_PER_PIECE):
        yield "".join(map(_netscape_item, piece)).encode()
    yield b"</DL><p>\n"


def write_json(entries: Iterable[Entry]) -> Iterator[bytes]:
    yield b"["
    for number, piece in enumerate(batched(entries, ENTRIES_PER_PIECE)):
        yield (b",\n" if number else b"\n") + b",\n".join(map(_json_item, piece))
    yield b"\n]\n"


def write_csv(entries: Iterable[Entry]) -> Iterator[bytes]:
    return map(str.encode, csv_chunks(_CSV_COLUMNS, map(_csv_row, entries)))


WRITERS = {
    "html": Writer("text/html; charset=utf-8", write_netscape),
    "json": Writer("application/json", write_json),
    "csv": Writer("text/csv; charset=utf-8", write_csv),
}


def _netscape_item(entry: Entry) -> str:
    tags = ",".join([*entry.tags, ARCHIVED_TAG] if entry.archived else entry.tags)
    # Other programs know only PRIVATE, and so keep a friends-only bookmark private.
    ours = ' VISIBILITY="friends"' if entry.visibility == "friends" else ""
    if entry.archived:
        ours += ' ARCHIVED="1"'
    note = _escape_note(entry.description) if entry.description else ""
    if entry.notes:
        note += f"{NOTES_START}{_escape_note(entry.notes)}{NOTES_END}"
    link = (
        f'<DT><A HREF="{_escape(entry.url)}"'
        f"{_time(entry.added, 'ADD_DATE', 'ADDED_AT')}"
        f"{_time(entry.modified, 'LAST_MODIFIED', 'MODIFIED_AT')}"
        f' PRIVATE="{"0" if entry.visibility == "public" else "1"}"{ours}'
        f' TOREAD="{"1" if entry.unread else "0"}" TAGS="{_escape(tags)}">'
        f"{_escape(entry.title)}</A>\n"
    )
    return f"{link}<DD>{note}\n" if note else link


def _time(moment: datetime | None, standard: str, exact: str) -> str:
    """The standard attribute holds whole seconds, so a finer time is repeated in full."""
    if moment is None:
        return ""
    seconds = f' {standard}="{int(moment.timestamp())}"'
    return f'{seconds} {exact}="{moment.isoformat()}"' if moment.microsecond else seconds


def _escape(text: str) -> str:
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    )


def _escape_note(text: str) -> str:
    # A note may itself mention the markers that enclose notes.
    return _escape(text).replace("linkding-notes]", "linkding-notes&#93;").replace("\r", "&#13;")


def _json_item(entry: Entry) -> bytes:
    return orjson.dumps(
        {
            "url": entry.url,
            "title": entry.title,
            "description": entry.description,
            "notes": entry.notes,
            "tag_names": entry.tags,
            "visibility": entry.visibility,
            "unread": entry.unread,
            "is_archived": entry.archived,
            "date_added": entry.added,
            "date_modified": entry.modified,
        },
        option=orjson.OPT_UTC_Z,
    )


def _csv_row(entry: Entry) -> tuple[str, ...]:
    return (
        entry.url,
        entry.title,
        entry.description,
        entry.notes,
        ",".join(entry.tags),
        entry.visibility or "",
        "true" if entry.unread else "false",
        "true" if entry.archived else "false",
        entry.added.isoformat() if entry.added else "",
        entry.modified.isoformat() if entry.modified else "",
    )
