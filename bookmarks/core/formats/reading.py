"""Recognise a bookmark file from its content, and unpack it if it is an archive."""

import gzip
import lzma
import re
import zipfile
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import IO

from bs4.dammit import UnicodeDammit

from bookmarks.core.formats import link_lists, netscape, xml_exports
from bookmarks.core.formats.csv_exports import recognise_csv
from bookmarks.core.formats.entry import Entry, Export, FormatError, UnknownFormatError
from bookmarks.core.formats.json_exports import recognise_json

MAX_MEGABYTES = 250
MAX_BYTES = MAX_MEGABYTES * 1_000_000
MAX_FILES_IN_ZIP = 20_000
TOO_LARGE = f"The file is larger than {MAX_MEGABYTES} MB, the most that one import takes."

_HEAD_LENGTH = 16_384
# Of even length, so that shortening one keeps UTF-16 in step.
_ASCII_RUN = re.compile(rb"(?:[ -~]{16})++")
_MARKUP_FORMATS = [
    (xml_exports.POSTS_SIGNATURE, "Pinboard or Delicious XML", xml_exports.read_posts),
    (xml_exports.FEED_SIGNATURE, "RSS", xml_exports.read_feed),
    (link_lists.POCKET_SIGNATURE, "Pocket HTML", link_lists.read_link_list),
    (link_lists.INSTAPAPER_SIGNATURE, "Instapaper HTML", link_lists.read_link_list),
    (netscape.SIGNATURE, "Netscape HTML", netscape.read_netscape),
]
_EXPORT_AS_HTML = "Export the bookmarks from the browser as HTML, and import that."
_SPREADSHEET = "This is a spreadsheet or another office file. Save it as CSV, and import that."
_NEAR_MISSES = {
    b"mozLz40": f"This is a compressed Firefox backup. {_EXPORT_AS_HTML}",
    b"SQLite format": f"This is a database. {_EXPORT_AS_HTML}",
    b"bplist": f"This is Safari's own bookmark store. {_EXPORT_AS_HTML}",
    b"\xd0\xcf\x11\xe0": _SPREADSHEET,
}
# Finder's shadow files, and the copies of articles that Omnivore packs beside its lists.
_NOT_A_LIST = re.compile(r"(?:^|/)(?:__MACOSX/|\.|content/)|/$")
_HIGHLIGHTS = re.compile(r"(?:^|/)highlights/([^/]+\.md)$")
_UNPACKING_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError),
    *(NotImplementedError, ValueError, OverflowError),
)


def read_entries(file: IO[bytes]) -> Iterator[Entry]:
    """Every entry of a seekable file, in file order. Raises FormatError, perhaps part-way."""
    for export in read_exports(file):
        yield from export.entries


def read_exports(file: IO[bytes]) -> Iterator[Export]:
    """The one export that a file is, or each export in a ZIP."""
    magic = file.read(4)
    file.seek(0)
    try:
        if magic.startswith(b"PK") and magic[2:] in (b"\3\4", b"\5\6"):
            yield from _read_zip(file)
        elif magic.startswith(b"\x1f\x8b"):
            with gzip.open(file) as unpacked:
                yield _recognise(unpacked)
        else:
            yield _recognise(file)
    except _UNPACKING_ERRORS as error:
        raise FormatError(f"The file is damaged or cut short ({error}).") from None


def _read_zip(file: IO[bytes]) -> Iterator[Export]:
    with zipfile.ZipFile(file) as archive:
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise FormatError(_SPREADSHEET)
        members = [info for info in archive.infolist() if not _NOT_A_LIST.search(info.filename)]
        if len(members) > MAX_FILES_IN_ZIP:
            raise FormatError(f"The ZIP holds more than {MAX_FILES_IN_ZIP:,} files.")
        if sum(member.file_size for member in members) > MAX_BYTES:
            raise FormatError(f"The ZIP unpacks to more than {MAX_MEGABYTES} MB.")
        if any(member.flag_bits & 1 for member in members):
            raise FormatError("The ZIP has a password. Unpack it, and import its files.")
        notes = {
            name[1]: _utf8(archive.read(member))[0].decode().strip()
            for member in members
            if (name := _HIGHLIGHTS.search(member.filename))
        }
        for member in sorted(members, key=_main_files_first):
            if _HIGHLIGHTS.search(member.filename):
                continue
            try:
                with archive.open(member) as unpacked:
                    export = _recognise(unpacked)
            except UnknownFormatError:
                defect = "This file in the ZIP is not a bookmark export."
                export = Export("", iter([Entry(url="", title=member.filename, defect=defect)]))
            yield Export(export.format, (_with_notes(entry, notes) for entry in export.entries))


def _main_files_first(member: zipfile.ZipInfo) -> tuple[int, str]:
    return member.filename.count("/"), member.filename


def _with_notes(entry: Entry, notes: dict[str, str]) -> Entry:
    entry.notes = notes.pop(entry.notes_file, entry.notes)
    return entry


def _recognise(file: IO[bytes] | gzip.GzipFile) -> Export:
    data, assumed = _utf8(file.read(MAX_BYTES + 1))
    name, entries = _recognise_text(data.removeprefix(BOM_UTF8))
    return Export(f"{name}, read as {assumed}" if assumed else name, entries)


def _recognise_text(data: bytes) -> Export:
    head = data[:_HEAD_LENGTH].lstrip()
    if not head:
        raise UnknownFormatError("The file is empty.")
    if re.match(rb"\{|\[\s*+(?:[\[\]{]|\Z)", head):
        return recognise_json(data.lstrip())
    if head.startswith(b"<"):
        # The earliest signature wins, as the later ones may be words in a title.
        found = [
            (match.start(), index)
            for index, (signature, _, _) in enumerate(_MARKUP_FORMATS)
            if (match := signature.search(head))
        ]
        if not found:
            raise UnknownFormatError(
                "The file is a web page or XML, but not a bookmark export: no links were found."
            )
        _, name, read = _MARKUP_FORMATS[min(found)[1]]
        return Export(name, read(data.lstrip()))
    if link_lists.ADDRESSES_SIGNATURE.match(head):
        return Export("List of addresses", link_lists.read_addresses(data))
    if b"NETSCAPE-BOOKMARK-FILE" in head[:1024].upper():
        return Export("Netscape HTML", netscape.read_netscape(data))
    if re.match(rb"(?:```|//|/\*|#).*+\s*+[\[{]", head):
        raise UnknownFormatError("The file has a line of text above its JSON. Remove that line.")
    return recognise_csv(data)


def _utf8(data: bytes) -> tuple[bytes, str]:
    """The text in UTF-8, and for the report, its encoding if that had to be assumed."""
    if len(data) > MAX_BYTES:
        raise FormatError(TOO_LARGE)
    for magic, advice in _NEAR_MISSES.items():
        if data.startswith(magic):
            raise UnknownFormatError(advice)
    # Decoded, a large file takes up to five times its size, and its plain ASCII tells nothing.
    telling = _ASCII_RUN.sub(b"  ", data)
    # A fixed order, as statistical detectors take some valid UTF-8 (“Ultrabook™”) for Windows-1252.
    found = UnicodeDammit(telling, user_encodings=["utf-8", "windows-1252"])
    encoding = found.original_encoding or "utf-8"
    if encoding == "utf-8" and not found.contains_replacement_characters:
        return data, ""
    assumed = "" if encoding.startswith("utf") else encoding
    if assumed and _is_damaged_utf8(telling):
        encoding, assumed = "utf-8", "UTF-8 with \ufffd for its damaged bytes"
    return data.decode(encoding, "replace").encode(errors="replace"), assumed


def _is_damaged_utf8(data: bytes) -> bool:
    """As when an exporter cuts a title within a letter. In Windows-1252, whole letters are rare."""
    text = data.decode(errors="ignore")
    whole, stray = len(text) - len(text.encode("ascii", "ignore")), len(data) - len(text.encode())
    return whole > stray or data.startswith(BOM_UTF8)
