"""Read a folder in the layout of the HetRec 2011 Delicious data set."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

TIME_COLUMNS = ("year", "month", "day", "hour", "minute", "second")


class HetRecError(ValueError):
    """The folder is not a readable HetRec data set."""


class Page(NamedTuple):
    url: str
    title: str


@dataclass(slots=True)
class Post:
    """One user's bookmark of one page, with its tags as the data set spells them."""

    user: int
    page: int
    tags: list[str]
    added: datetime | None


@dataclass(frozen=True)
class HetRec:
    pages: dict[int, Page]
    posts: list[Post]
    # Each friendship once, lower id first.
    friendships: list[tuple[int, int]]

    @property
    def users(self) -> list[int]:
        friends = {user for pair in self.friendships for user in pair}
        return sorted(friends | {post.user for post in self.posts})


def read_hetrec(folder: Path) -> HetRec:
    """Posts come in file order, dated by their first tag where the data set has dates."""
    tags = {row.id("id"): row["value"] for row in _rows(folder / "tags.dat", "id", "value")}
    pages = {
        row.id("id"): Page(row["url"], row["title"])
        for row in _rows(folder / "bookmarks.dat", "id", "url", "title")
    }
    posts: dict[tuple[int, int], Post] = {}
    for row in _rows(folder / "user_taggedbookmarks.dat", "userid", "bookmarkid", "tagid"):
        user, page, added = row.id("userid"), row.id("bookmarkid", among=pages), row.time()
        post = posts.get((user, page))
        if post is None:
            post = posts[user, page] = Post(user, page, [], added)
        elif added and (not post.added or added < post.added):
            post.added = added
        if row["tagid"]:
            post.tags.append(tags[row.id("tagid", among=tags)])
    contacts = (
        (row.id("userid"), row.id("contactid"))
        for row in _rows(folder / "user_contacts.dat", "userid", "contactid")
    )
    friendships = {(min(pair), max(pair)) for pair in contacts if pair[0] != pair[1]}
    return HetRec(pages, list(posts.values()), sorted(friendships))


@dataclass(slots=True)
class _Row:
    path: Path
    line: int
    columns: dict[str, int]
    cells: list[str]

    def __getitem__(self, column: str) -> str:
        index = self.columns.get(column, len(self.cells))
        return self.cells[index].strip() if index < len(self.cells) else ""

    def id(self, column: str, among: dict[int, str] | dict[int, Page] | None = None) -> int:
        try:
            value = int(self[column])
        except ValueError:
            raise self.error(f"{column} is “{self[column][:40]}”, not a whole number") from None
        if among is not None and value not in among:
            raise self.error(f"{column} {value} is not defined in the data set")
        return value

    def time(self) -> datetime | None:
        if not self["year"]:
            return None
        year, month, day, hour, minute, second = map(self.id, TIME_COLUMNS)
        try:
            return datetime(year, month, day, hour, minute, second, tzinfo=UTC)
        except (ValueError, OverflowError) as error:
            raise self.error(str(error)) from None

    def error(self, problem: str) -> HetRecError:
        return HetRecError(f"{self.path.name}, line {self.line}: {problem}.")


def _rows(path: Path, *required: str) -> Iterator[_Row]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise HetRecError(f"Cannot read {path}: {error.strerror}.") from None
    text = UnicodeDammit(data, user_encodings=["utf-8", "iso-8859-1"]).unicode_markup or ""
    columns: dict[str, int] = {}
    # Not splitlines(): titles hold stray carriage returns and other separators.
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        cells = line.split("\t")
        if columns:
            yield _Row(path, number, columns, cells)
        elif set(required) <= set(names := [cell.strip().lower() for cell in cells]):
            columns = {name: index for index, name in enumerate(names)}
    if not columns:
        raise HetRecError(f"{path.name} has no tab-separated header with {', '.join(required)}.")
