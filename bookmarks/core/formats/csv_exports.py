"""Read CSV exports, also after a spreadsheet has saved them again. Columns go by header name."""

import csv
import io
import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cached_property

import orjson

from bookmarks.core.formats.dates import DAY_OR_MONTH, is_ambiguous, parse_time
from bookmarks.core.formats.entry import (
    STARRED,
    Entry,
    Export,
    FormatError,
    UnknownFormatError,
    flag,
    keyword,
    paragraphs,
    split,
    visibility,
)
from bookmarks.core.formats.link_lists import file_under
from common.core.spreadsheet import unguard

Row = defaultdict[str, str]

MAX_CELL_LENGTH = 10_000_000

_ROWS_ABOVE_HEADER = 30
_SYNONYMS = {
    **dict.fromkeys(("href", "link", "address", "uri"), "url"),
    **dict.fromkeys(("timeadded", "timestamp", "created", "createdat", "dateadded"), "added"),
    **dict.fromkeys(("date", "time", "savedat", "datecreated", "createdon", "adddate"), "added"),
    **dict.fromkeys(("note", "comment", "comments", "remarks"), "notes"),
    **dict.fromkeys(("tag", "labels", "tagnames", "keywords"), "tags"),
    **dict.fromkeys(("category", "collection"), "folder"),
    **dict.fromkeys(("excerpt", "selection", "summary"), "description"),
    "name": "title",
    "toread": "unread",
    "isarchived": "archived",
}
# Those that a reader uses, and the bookkeeping of Raindrop and Pocket.
_KNOWN_COLUMNS = {
    *_SYNONYMS.values(),
    *("datemodified", "status", "highlights", "annotations", "favorite"),
    *("visibility", "private", "shared", "id", "cover", "cursor"),
}
_GROUPED_DIGITS = re.compile(r"\d{1,3}(?:[,. '’\xa0\u202f]\d{3}){3,}(?=(?:[.,]0+)?\Z)")
_ROUNDED_NUMBER = re.compile(r"\d[.,]?\d{0,8}e\+?\d+", re.IGNORECASE)
# As seconds these would lie in 1970, and as milliseconds beyond the year 2500.
_UNSEPARATED_DATE = re.compile(r"((?:19|20)\d\d[01]\d[0-3]\d)(\d{6})?")
_SPREADSHEET_DAYS = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)


def recognise_csv(data: bytes) -> Export:
    table = _Table(data)
    present = {*table.columns, *map(_bare_name, table.header)}
    name, read = next((name, read) for columns, name, read in _FORMATS if columns <= present)
    return Export(name, table.entries(read))


class _Table:
    def __init__(self, data: bytes) -> None:
        self.data = data
        for number, line in enumerate(itertools.islice(self._lines(), _ROWS_ABOVE_HEADER), 1):
            for delimiter in ",;\t|":
                cells = next(csv.reader([line[:2_000].replace("\0", "")], delimiter=delimiter), [])
                self.columns = _column_names(cells)
                if "url" in self.columns:
                    self.delimiter, self.header_line, self.header = delimiter, number, cells
                    return
        raise UnknownFormatError(
            "The file is not a bookmark export that Tagtrail knows. "
            "If it is a table, it needs a header row with a column named “url”."
        )

    def entries(self, read: Callable[[Row], Entry]) -> Iterator[Entry]:
        unused = {at for at, name in enumerate(self.columns) if name not in _KNOWN_COLUMNS}
        for line, cells in self._records():
            row = defaultdict(str, zip(self.columns, map(str.strip, cells), strict=False))
            entry = read(row)
            for at in sorted(at for at in unused if at < len(cells) and cells[at].strip()):
                unused.remove(at)
                name = self.header[at][:40] or at + 1
                entry.remarks.append(f"The column “{name}” is not imported, here or below.")
            if any(map(str.strip, cells[len(self.columns) :])):
                entry.defect = f"Line {line} has more cells than the header. Check its quotes."
            if _ROUNDED_NUMBER.fullmatch(row["added"]):
                entry.remarks.append(f"A spreadsheet has rounded the date to {row['added']}.")
            yield entry.dated(self._time(row["added"], line), self._time(row["datemodified"], line))

    def _lines(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self.data), encoding="utf-8", newline="")

    def _records(self) -> Iterator[tuple[int, list[str]]]:
        csv.field_size_limit(MAX_CELL_LENGTH)
        lines = map(self._bounded, itertools.islice(self._lines(), self.header_line, None))
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        line = self.header_line + 1
        try:
            for cells in reader:
                if cells != self.header and any(map(str.strip, cells)):
                    yield line, cells
                line = self.header_line + reader.line_num + 1
        except csv.Error as error:
            raise FormatError(
                f"The row at line {line} is damaged or cut short ({error}). Check its quotes."
            ) from None

    @staticmethod
    def _bounded(line: str) -> str:
        if len(line) > MAX_CELL_LENGTH:
            raise FormatError(f"A line is longer than {MAX_CELL_LENGTH:,} characters.")
        return line

    def _time(self, cell: str, line: int) -> str:
        """Undo what a spreadsheet does to a time."""
        if grouped := _GROUPED_DIGITS.match(cell):
            return re.sub(r"\D", "", grouped[0])
        if unseparated := _UNSEPARATED_DATE.fullmatch(cell):
            return "T".join(unseparated.groups("000000"))
        if _SPREADSHEET_DAYS.fullmatch(cell):
            seconds = round(float(cell.replace(",", ".")) * 86_400)
            return (_SPREADSHEET_EPOCH + timedelta(seconds=seconds)).isoformat()
        if not DAY_OR_MONTH.match(cell):
            return cell.replace(",", ".") if cell[:1].isdecimal() and " " not in cell else cell
        if self._day_first is None and is_ambiguous(cell):
            raise FormatError(
                f"Line {line}: the date “{cell[:40]}” could have the day or the month first. "
                "Write dates as year-month-day."
            )
        try:
            return str(parse_time(cell, day_first=self._day_first) or "")
        except ValueError:
            return cell

    @cached_property
    def _day_first(self) -> bool | None:
        """The order that the table's own dates prove, if they prove exactly one."""
        positions = [i for i, name in enumerate(self.columns) if name in ("added", "datemodified")]
        proven = set()
        for _, cells in self._records():
            for cell in (cells[position] for position in positions if position < len(cells)):
                date = DAY_OR_MONTH.match(cell.strip())
                if date and max(int(date[1]), int(date[2])) > 12:
                    proven.add(int(date[1]) > 12)
        return proven.pop() if len(proven) == 1 else None


def _column_names(header: list[str]) -> list[str]:
    """A name goes to the column that has it, or else to the first with a synonym of it."""
    given = [_bare_name(cell) if "/" not in cell else "" for cell in header]
    names: list[str] = []
    for word in given:
        name = _SYNONYMS.get(word, word)
        taken = name in names or (name != word and name in given)
        names.append("" if taken else name)
    return names


def _bare_name(cell: str) -> str:
    return re.sub(r"[\W_]", "", keyword(cell))


def _tagtrail(row: Row) -> Entry:
    return _plain(defaultdict(str, {name: unguard(cell) for name, cell in row.items()}))


def _pocket(row: Row) -> Entry:
    entry = _plain(row)
    entry.tags = split(row["tags"], "|")
    status = keyword(row["status"])
    if status in ("unread", "archive", "archived", ""):
        return file_under(status, entry)
    entry.remarks.append(f"The status “{row['status'][:40]}” was not understood.")
    return entry


def _instapaper(row: Row) -> Entry:
    section = row.pop("folder", "")
    entry = _plain(row)
    with suppress(orjson.JSONDecodeError):
        entry.tags = split(orjson.loads(row["tags"]))
    return file_under(section, entry)


def _plain(row: Row) -> Entry:
    """Raindrop, Diigo, and any other table that uses the obvious names."""
    folder = tuple(split(row["folder"], "/"))
    return Entry(
        url=row["url"],
        title=row["title"],
        description=row["description"],
        notes=paragraphs(row["notes"], row["highlights"], row["annotations"]),
        tags=split(row["tags"]),
        folders=[folder] * (folder not in ((), ("Unsorted",))) + [STARRED] * flag(row["favorite"]),
        visibility=visibility(
            named=row["visibility"], private=row["private"], shared=row["shared"]
        ),
        unread=flag(row["unread"]),
        archived=flag(row["archived"]),
    )


def _diigo(row: Row) -> Entry:
    entry = _plain(row)
    entry.tags = [tag for tag in entry.tags if tag != "no_tag"]
    return entry


_FORMATS: list[tuple[set[str], str, Callable[[Row], Entry]]] = [
    ({"visibility", "datemodified"}, "Tagtrail CSV", _tagtrail),
    ({"status"}, "Pocket CSV", _pocket),
    ({"selection", "folder"}, "Instapaper CSV", _instapaper),
    ({"cover"}, "Raindrop CSV", _plain),
    ({"annotations"}, "Diigo CSV", _diigo),
    (set(), "CSV", _plain),
]
