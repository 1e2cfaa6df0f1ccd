"""Just enough HTML for bookmark files.

These files are not HTML: notes hold raw markup and addresses hold bare ampersands. A conforming
parser turns `&copy=1` into `©=1`, and swallows every bookmark after a note that says `<script>`.
"""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from typing import NamedTuple

_ENTITY = re.compile(r"&(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|\w{2,32};)")
_REST_OF_TAG = re.compile(r"""(?:[^>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+>""")
_ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*+(=)\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]*+)))?""")
_END_OF_LABEL = re.compile(r"</(?:a|h[13])\s*+>|(?=<dd>|</?dl\b|</li>)|\Z", re.IGNORECASE)


class Element(NamedTuple):
    """A link or heading, and what follows it up to the next one. Text is still escaped."""

    name: str
    attributes: dict[str, str]
    label: str
    tail: str


def elements(data: bytes, start: re.Pattern[bytes]) -> Iterator[Element]:
    """Cut at each match of `start`, whose group is the tag's name, so damage stays in one piece."""
    matches = start.finditer(data)
    current = next(matches, None)
    while current:
        following = next(matches, None)
        source = data[current.end() : following.start() if following else None].decode()
        yield _element(current[1].decode().lower(), source)
        current = following


def unescape(source: str) -> str:
    """Decode only the entities that end in a semicolon."""
    return _ENTITY.sub(_character, source) if "&" in source else source


def one_line(source: str) -> str:
    return unescape(" ".join(source.split()))


def _element(name: str, source: str) -> Element:
    tag = _REST_OF_TAG.match(source)
    if not tag:
        return Element(name, {}, "", "")
    attributes = {
        key.lower(): double or single or bare or ("" if equals else "true")
        for key, equals, double, single, bare in _ATTRIBUTE.findall(source, 0, tag.end())
    }
    end = _END_OF_LABEL.search(source, tag.end())
    assert end is not None  # The pattern also matches the end of the text.
    return Element(name, attributes, source[tag.end() : end.start()], source[end.end() :])


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]) if entity[1][0] == "#" else html5.get(entity[1], entity[0])
