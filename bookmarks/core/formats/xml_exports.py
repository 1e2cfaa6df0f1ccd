"""Read the XML of Pinboard and Delicious, and RSS feeds."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from bookmarks.core.formats.entry import (
    MAX_DEPTH,
    Entry,
    FormatError,
    flag,
    split,
    text,
    visibility,
)

POSTS_SIGNATURE = re.compile(rb"<(?:\w++:)?posts[\s>/]")
FEED_SIGNATURE = re.compile(rb"<(?:rss|(?:\w++:)?RDF)[\s>]")

_MAX_ELEMENTS_IN_ITEM = 10_000


def read_posts(data: bytes) -> Iterator[Entry]:
    for post in _elements(data, "post"):
        yield Entry(
            url=text(post.get("href")),
            title=text(post.get("description")),
            description=text(post.get("extended")),
            tags=[tag for tag in split(post.get("tag"), None) if tag != "system:unfiled"],
            # Delicious marked only what was not shared.
            visibility=visibility(private=post.get("private"), shared=post.get("shared", "yes")),
            unread=flag(post.get("toread")),
        ).dated(post.get("time"))


def read_feed(data: bytes) -> Iterator[Entry]:
    for item in _elements(data, "item"):
        categories = [child.text for child in item.findall("{*}category")]
        yield Entry(
            url=text(item.findtext("{*}link")),
            title=text(item.findtext("{*}title")),
            description=text(item.findtext("{*}description")),
            tags=split(item.findtext("{*}subject"), None) + split(categories),
        ).dated(item.findtext("{*}date") or item.findtext("{*}pubDate"))


def _elements(data: bytes, name: str) -> Iterator[Element]:
    """Each element of that local name. Finished elements are dropped to keep memory flat."""
    ancestors: list[Element] = []
    item, item_size = None, 0
    # Given text, the parser ignores a declared encoding, which no longer holds.
    source = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8")
    try:
        for event, element in iterparse(source, events=("start", "end")):
            if event == "start":
                ancestors.append(element)
                if item is None and element.tag.rpartition("}")[2] == name:
                    item, item_size = element, 0
                item_size += item is not None
                if len(ancestors) > MAX_DEPTH or item_size > _MAX_ELEMENTS_IN_ITEM:
                    raise FormatError("The XML is nested too deeply to be a bookmark export.")
                continue
            ancestors.pop()
            if item is not None and element is item:
                yield item
                item = None
            if item is None and ancestors:
                ancestors[-1].remove(element)
    except ParseError as error:
        raise FormatError(f"The XML is damaged or cut short ({error}).") from None
    except DefusedXmlException:
        raise FormatError("The XML defines entities, which no bookmark export does.") from None
