"""The search language, parsed to a tree."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from dateutil.relativedelta import relativedelta

from bookmarks.core.tags import MAX_TAG_LENGTH, normal_tag
from bookmarks.core.urls import MAX_URL_LENGTH, host_of
from common.core.text import storable, words

MAX_QUERY_LENGTH = MAX_URL_LENGTH
MAX_TERMS = 64
MAX_DEPTH = 12
FLAGS = ("unread", "untagged", "dead", "archived", "private", "friends", "public")


class QueryError(ValueError):
    def __init__(self, problem: str, position: int | None = None) -> None:
        where = "" if position is None else f" (at character {position + 1})"
        super().__init__(f"{problem}{where}.")


@dataclass(frozen=True)
class Text:
    text: str
    prefix: bool = False


@dataclass(frozen=True)
class Filter:
    kind: Literal["tag", "site", "user", "flag", "url"]
    value: str


@dataclass(frozen=True)
class Added:
    side: Literal["before", "after"]
    # The first day that is not before, or the first that is after.
    boundary: date


@dataclass(frozen=True)
class Not:
    part: "Node"


@dataclass(frozen=True)
class And:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["Node", ...]


Node = Text | Filter | Added | Not | And | Or
EVERYTHING = And(())


def all_of(parts: Sequence[Node]) -> Node:
    return And(tuple(parts)) if len(parts) > 1 else parts[0]


def any_of(parts: Sequence[Node]) -> Node:
    return Or(tuple(parts)) if len(parts) > 1 else parts[0]


def parse(query: str) -> Node:
    if len(query) > MAX_QUERY_LENGTH:
        raise QueryError(f"A search can have {MAX_QUERY_LENGTH:,} characters")
    query = storable(query)
    if query.strip().lower() in ("and", "or", "not"):
        return Text(query.strip())
    tokens = list(_tokens(query))
    if len(tokens) > MAX_TERMS:
        raise QueryError(f"A search can have {MAX_TERMS} terms", tokens[MAX_TERMS].position)
    if not tokens:
        return EVERYTHING
    parser = _Parser([*tokens, _Token("end", len(query))])
    tree = parser.either(0)
    if parser.next.kind != "end":
        raise QueryError("This bracket was never opened", parser.next.position)
    return tree


def tag_query(tag: str) -> str:
    """The search that finds this tag."""
    if re.search(r"""["'“”„()]""", tag):
        return '#"' + re.sub(r'(["“”\\])', r"\\\1", tag) + '"'
    return f"#{tag}"


def wanted(node: Node) -> Iterator[Text | Filter | Added]:
    """The terms that are not negated."""
    if isinstance(node, And | Or):
        for part in node.parts:
            yield from wanted(part)
    elif not isinstance(node, Not):
        yield node


def searched_tags(node: Node) -> list[str]:
    """The tags that a search asks for, with or without a "#"."""
    names = (
        normal_tag(term.text) if isinstance(term, Text) else term.value
        for term in wanted(node)
        if isinstance(term, Text) or (isinstance(term, Filter) and term.kind == "tag")
    )
    return [name for name in dict.fromkeys(names) if 0 < len(name) <= MAX_TAG_LENGTH]


def required_tags(node: Node) -> set[str]:
    """The tags that every match has."""
    if isinstance(node, And):
        return set().union(*map(required_tags, node.parts))
    return {node.value} if isinstance(node, Filter) and node.kind == "tag" else set()


class _Token(NamedTuple):
    kind: str
    position: int
    node: Node = EVERYTHING


_SPACE = re.compile(r"\s*")
_OPERATOR = re.compile(r"[()]|(?:and|or|not)(?=[\s()]|$)|-(?=[^\s)\d-])", re.I | re.A)
_QUOTED = re.compile(
    r"""(#?)(?:["“„]((?:\\.|[^"“”\\])*)["”“]|'((?:\\.|[^'\\])+)'(?![^\s)*]))(\*?)""", re.S
)
_FIELD = re.compile(r"(site|user|before|after):(.*)", re.I | re.A)
_DAY = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?", re.A)


def _tokens(query: str) -> Iterator[_Token]:
    end = 0
    while (start := _SPACE.match(query, end).end()) < len(query):  # type: ignore[union-attr]
        if match := _OPERATOR.match(query, start):
            end = match.end()
            yield _Token("not" if match[0] == "-" else match[0].lower(), start)
        elif match := _QUOTED.match(query, start):
            end = match.end()
            text = re.sub(r"\\(.)", r"\1", match[2] or match[3] or "")
            node = Filter("tag", normal_tag(text)) if match[1] else Text(text, bool(match[4]))
            yield _Token("term", start, node)
        elif query.startswith(('"', "“", "„", '#"'), start):
            raise QueryError("This quotation mark is never closed", start)
        else:
            end = _end_of_word(query, start)
            yield _Token("term", start, _term(query[start:end], start))


def _end_of_word(query: str, start: int) -> int:
    """Brackets that open inside a word belong to it, as in `print()` or a wiki's address."""
    depth = 0
    for at in range(start, len(query)):
        depth += (query[at] == "(") - (query[at] == ")")
        if depth < 0 or query[at].isspace():
            return at
    return len(query)


def _term(word: str, position: int) -> Node:
    if word.startswith("#") and len(word) > 1:
        return Filter("tag", normal_tag(word))
    if word.startswith("!") and word[1:].lower() in FLAGS:
        return Filter("flag", word[1:].lower())
    if host_of(word):
        return Filter("url", word)
    if not (match := _FIELD.fullmatch(word)):
        return Text(word, prefix=word.endswith("*"))
    name, value = match[1].lower(), match[2]
    if not value:
        raise QueryError(f"“{name}:” needs a value straight after it", position)
    if name == "site":
        return Filter("site", host_of(value) or host_of(f"http://{value.lstrip('*.')}"))
    if name == "user":
        return Filter("user", value.removeprefix("@"))
    return _added(name == "before", value, position)


def _added(before: bool, value: str, position: int) -> Added:
    """Before a year, month or day means before it starts; after one means after it ends."""
    try:
        if not (match := _DAY.fullmatch(value)):
            raise ValueError
        year, month, day = int(match[1]), int(match[2] or 1), int(match[3] or 1)
        if not 1900 <= year <= 9000:
            raise ValueError
        start = date(year, month, day)
    except ValueError:
        problem = f"“{value[:20]}” is not a date such as 2024, 2024-03 or 2024-03-31"
        raise QueryError(problem, position) from None
    if before:
        return Added("before", start)
    length = relativedelta(days=1) if match[3] else relativedelta(months=1 if match[2] else 12)
    return Added("after", start + length)


class _Parser:
    def __init__(self, tokens: list[_Token]) -> None:
        self.tokens = tokens
        self.at = 0

    @property
    def next(self) -> _Token:
        return self.tokens[self.at]

    def take(self, kind: str) -> bool:
        found = self.next.kind == kind
        self.at += found
        return found

    def either(self, depth: int) -> Node:
        parts = [self.all_of(depth)]
        while self.take("or"):
            parts.append(self.all_of(depth))
        return any_of(parts)

    def all_of(self, depth: int) -> Node:
        parts = [self.one(depth)]
        while self.take("and") or self.next.kind not in ("or", ")", "end"):
            parts.append(self.one(depth))
        # Loose punctuation, as in "Tom & Jerry", is not in the index.
        kept = [part for part in parts if not isinstance(part, Text) or words(part.text)] or parts
        return all_of(kept)

    def one(self, depth: int) -> Node:
        token = self.next
        if depth > MAX_DEPTH:
            raise QueryError(f"A search can nest {MAX_DEPTH} deep", token.position)
        if self.take("term"):
            return token.node
        if self.take("not"):
            part = self.one(depth + 1)
            return part.part if isinstance(part, Not) else Not(part)
        if self.take("("):
            inner = self.either(depth + 1)
            if not self.take(")"):
                raise QueryError("This bracket is never closed", token.position)
            return inner
        raise self._missing_term()

    def _missing_term(self) -> QueryError:
        token, previous = self.next, self.tokens[self.at - 1]
        if token.kind in ("and", "or"):
            problem = f"“{token.kind}” needs a term before it; quote it to search for the word"
            return QueryError(problem, token.position)
        if self.at == 0:
            return QueryError("This bracket was never opened", token.position)
        return QueryError(f"“{previous.kind}” needs a term after it", previous.position)
