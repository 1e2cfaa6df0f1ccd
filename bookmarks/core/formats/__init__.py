"""Readers and writers of bookmark files. Every format maps to and from one record, `Entry`."""

from bookmarks.core.formats.entry import Entry, FormatError
from bookmarks.core.formats.reading import read_entries, read_exports

__all__ = ["Entry", "FormatError", "read_entries", "read_exports"]
