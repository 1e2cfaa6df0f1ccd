"""Read the Netscape bookmark file, which browsers and most services write."""

import re
import textwrap
from collections.abc import Iterator

from bookmarks.core.formats.entry import (
    STARRED,
    Entry,
    Folder,
    flag,
    split,
    subfolder,
    visibility,
)
from bookmarks.core.formats.markup import Element, elements, one_line, unescape

# linkding's conventions, which we also write so that it can read our files in full.
NOTES_START, NOTES_END = "[linkding-notes]", "[/linkding-notes]"
ARCHIVED_TAG = "linkding:bookmarks.archived"
GENERATOR = '<META NAME="generator" CONTENT="Tagtrail">'

SIGNATURE = re.compile(
    rb"netscape-bookmark-file|\badd_date\s*+=|<dl>\s*+<p>|\A\s*+<(?:dl|dt|a)\b", re.IGNORECASE
)

_ITEM = re.compile(rb"<dt\s*+>\s*+<(a|h3)(?=[\s>])", re.IGNORECASE)
_BARE_ITEM = re.compile(rb"<(a|h3)(?=[\s>])", re.IGNORECASE)
_NOTE_START = re.compile(r"(?:\s++|</dt>)*+<dd\s*+>", re.IGNORECASE)
_LIST_TAG = re.compile(r"<(/?)dl\b[^<>]*+>", re.IGNORECASE)
_STRUCTURE = re.compile(
    r"(?:</d[dtl]\s*+>|<hr>|</body>)(?:\s++|</?(?:p|d[dtl]|hr|body|html)\s*+/?>)*+", re.IGNORECASE
)
_PINBOARD_QUOTE = re.compile(r"\A&lt;blockquote&gt;(.*)&lt;/blockquote&gt;\Z", re.DOTALL)

_NO_TAG = frozenset({"no_tag", "system:unfiled", ARCHIVED_TAG})
_ROOT_ATTRIBUTES = frozenset({"personal_toolbar_folder", "unfiled_bookmarks_folder"})
# Containers that a program made and did not mark as such.
_ROOT_NAMES = frozenset(
    {
        *("bookmarks bar", "bookmarks menu", "bookmarks toolbar", "favorites", "favourites"),
        *("favorites bar", "mobile bookmarks", "other bookmarks", "unlabeled", "unsorted"),
    }
)
_READING_LIST = "com.apple.ReadingList"


def read_netscape(data: bytes) -> Iterator[Entry]:
    # Our own files mean what they say: a title "None" is not Delicious's word for no title.
    verbatim = GENERATOR.encode() in data[:1024]
    # The folder that each open list stands for, and whether it is Safari's reading list.
    open_lists: list[tuple[Folder, bool]] = []
    for element in elements(data, _ITEM if _ITEM.search(data) else _BARE_ITEM):
        folder, to_read = open_lists[-1] if open_lists else ((), False)
        structure = element.tail
        if element.name == "a":
            note, structure = _split_note(element.tail)
            entry = _entry(element, note, verbatim)
            entry.unread |= to_read
            if folder:
                entry.folders.append(folder)
            yield entry
        elif element.attributes.get("id") == _READING_LIST:
            to_read = True
        elif not _is_root(element, folder):
            folder = subfolder(folder, one_line(element.label))
        for closing in _LIST_TAG.findall(structure):
            if closing:
                del open_lists[-1:]
            else:
                open_lists.append((folder, to_read))


def _is_root(heading: Element, parent: Folder) -> bool:
    marked = not _ROOT_ATTRIBUTES.isdisjoint(heading.attributes)
    return marked or (not parent and one_line(heading.label).lower() in _ROOT_NAMES)


def _entry(link: Element, note: str, verbatim: bool) -> Entry:
    attribute = link.attributes.get
    description, _, notes = (note or attribute("description", "")).partition(NOTES_START)
    title, tags = one_line(link.label), split(unescape(attribute("tags", "")))
    if verbatim:
        archived = flag(attribute("archived"))
        if archived and tags[-1:] == [ARCHIVED_TAG]:
            tags.pop()
    else:
        archived = ARCHIVED_TAG in tags
        title = "" if title == "None" else title
        tags = [tag for tag in tags if tag not in _NO_TAG]
        if quoted := _PINBOARD_QUOTE.match(description):
            description = quoted[1]
    return Entry(
        url=unescape(attribute("href", "")).strip(),
        title=title,
        description=unescape(description.strip()),
        notes=unescape(notes.removesuffix(NOTES_END)),
        tags=tags,
        folders=[STARRED] if flag(attribute("data-important")) else [],
        visibility=_visibility(link.attributes),
        unread=flag(attribute("toread")),
        archived=archived,
        defect="" if link.attributes else "The entry is cut short or damaged.",
    ).dated(
        attribute("added_at") or attribute("add_date"),
        attribute("modified_at") or attribute("last_modified"),
    )


def _visibility(attributes: dict[str, str]) -> str | None:
    # Shaarli writes PRIVATE="" for public.
    private = (attributes["private"] or "0") if "private" in attributes else None
    return visibility(named=attributes.get("visibility"), private=private)


def _split_note(tail: str) -> tuple[str, str]:
    """A link's note, and the rest. The note ends where only the file's own structure is left."""
    start = _NOTE_START.match(tail)
    if not start:
        return "", tail
    note, rest = tail[start.end() :].replace("\r\n", "\n").replace("\r", "\n"), ""
    for structure in _STRUCTURE.finditer(note):
        if structure.end() == len(note):
            note, rest = note[: structure.start()], structure[0]
    return (textwrap.dedent(note) if note.startswith("\n") else note).strip(), rest
