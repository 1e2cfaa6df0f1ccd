"""The record that every reader yields, and coercion of the loose values found in exports."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from bookmarks.core.formats.dates import parse_time

MAX_DEPTH = 100
VISIBILITIES = ("private", "friends", "public")
# Favourites have no field of their own here, so they are filed like a folder.
STARRED = ("starred",)

Folder = tuple[str, ...]


class FormatError(Exception):
    """The file cannot be imported. The message is for the person who sent it."""


class UnknownFormatError(FormatError):
    """The file is no bookmark export at all, as opposed to a damaged one."""


@dataclass(slots=True)
class Entry:
    """One bookmark as its file gives it, before our URL and tag rules are applied."""

    url: str
    title: str = ""
    description: str = ""
    notes: str = ""
    tags: list[str] = field(default_factory=list)
    folders: list[Folder] = field(default_factory=list)
    added: datetime | None = None
    modified: datetime | None = None
    # One of VISIBILITIES, or None where the file does not say.
    visibility: str | None = None
    unread: bool = False
    archived: bool = False
    # What the reader could not take as written, for the import's report.
    remarks: list[str] = field(default_factory=list)
    # Why the entry cannot be imported at all.
    defect: str = ""
    # The file beside it in a ZIP that holds its notes, if there is one.
    notes_file: str = field(default="", compare=False)

    def dated(self, added: object, modified: object = None) -> "Entry":
        """Set the times from their raw values. An unreadable one costs only itself."""
        try:
            self.added = parse_time(text(added))
        except ValueError:
            self.remarks.append(f"The date “{text(added)[:40]}” was not understood.")
        try:
            self.modified = self.added if modified == added else parse_time(text(modified))
        except ValueError:
            self.modified = None
        return self


class Export(NamedTuple):
    """One recognised file: the format's name for people, and its entries."""

    format: str
    entries: Iterator[Entry]


def text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    return str(value) if isinstance(value, _NUMBERS) else ""


def keyword(value: object) -> str:
    """A word of a fixed vocabulary, however it was typed."""
    return unicodedata.normalize("NFKC", text(value)[:100]).lower().rstrip(".")


def flag(value: object) -> bool:
    return bool(value) and keyword(value) in _YES


def split(value: object, separator: str | None = ",") -> list[str]:
    """Names from a list, of strings or of objects with a name, or from one delimited string."""
    if not isinstance(value, list):
        return list(filter(None, map(str.strip, text(value).split(separator))))
    names = (text(part.get("name") if isinstance(part, dict) else part) for part in value)
    return list(filter(None, names))


def objects(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def paragraphs(*values: object) -> str:
    return "\n\n".join(filter(None, map(text, values)))


def visibility(
    *, named: object = None, private: object = None, shared: object = None
) -> str | None:
    """A flag that we cannot read never makes a bookmark public."""
    if named and (name := keyword(named)):
        return name if name in VISIBILITIES else "private"
    if hidden := keyword(private):
        return "public" if hidden in _NO else "private"
    if text(shared):
        return "public" if flag(shared) else "private"
    return None


def subfolder(parent: Folder, name: str) -> Folder:
    if len(parent) >= MAX_DEPTH:
        raise FormatError(f"Folders are nested more than {MAX_DEPTH} deep.")
    return (*parent, name)


_NUMBERS = (int, float, Decimal)
# Spreadsheets translate true and false when they save.
_YES = frozenset({"1", "1.0", "true", "yes", "y", "x", "wahr", "vrai", "verdadero"})
_NO = frozenset({"0", "0.0", "false", "no", "n", "falsch", "faux", "falso"})
