"""Read the plain lists of links that Pocket and Instapaper write, and lists of bare addresses."""

import io
import re
from collections.abc import Iterator

from bookmarks.core.formats.entry import STARRED, Entry, keyword, split
from bookmarks.core.formats.markup import elements, one_line, unescape

POCKET_SIGNATURE = re.compile(rb"<title>\s*+pocket export|\btime_added\s*+=", re.IGNORECASE)
INSTAPAPER_SIGNATURE = re.compile(
    rb"<title>\s*+instapaper|</h1>\s*+<ol>\s*+<li>\s*+<a\s", re.IGNORECASE
)
# A comma suggests a table that has lost its header.
ADDRESSES_SIGNATURE = re.compile(rb"\Ahttps?://[^\s,;]++[ \t]*+(?:[\r\n]|\Z)", re.IGNORECASE)

_ITEM = re.compile(rb"<(h1|a)(?=[\s>])", re.IGNORECASE)


def read_link_list(data: bytes) -> Iterator[Entry]:
    heading = ""
    for element in elements(data, _ITEM):
        if element.name == "h1":
            heading = one_line(element.label)
            continue
        attribute = element.attributes.get
        entry = Entry(
            url=unescape(attribute("href", "")).strip(),
            title=one_line(element.label),
            tags=split(unescape(attribute("tags", ""))),
        )
        yield file_under(heading, entry).dated(attribute("time_added"))


def read_addresses(data: bytes) -> Iterator[Entry]:
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8")
    return (Entry(url=line.strip()) for line in lines if line.strip())


def file_under(section: str, entry: Entry) -> Entry:
    """Read-later services list states and folders side by side, and repeat the address
    where they have no title."""
    if entry.title == entry.url:
        entry.title = ""
    match keyword(section):
        case "unread":
            entry.unread = True
        case "archive" | "archived" | "read archive":
            entry.archived = True
        case "starred":
            entry.folders.append(STARRED)
        case name if name:
            entry.folders.append((section,))
    return entry
