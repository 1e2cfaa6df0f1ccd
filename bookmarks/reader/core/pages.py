"""What a fetched page says: its title, its description and its readable text."""

import re
from typing import NamedTuple

from lxml import etree
from w3lib.encoding import html_to_unicode

from bookmarks.core.limits import MAX_LENGTHS
from common.core.text import one_line, storable

MAX_DESCRIPTION_LENGTH = 1_000
MAX_TEXT_LENGTH = 200_000
MAX_TAGS = 30_000
MAX_HEAD_TAGS = 5_000

_ATTRIBUTE = r"""[\s/]*+[^\s/<>=]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|(?!["'])[^\s<>]*+))?+"""
# The start of a tag, and its rest if it is well formed and has at most 100 attributes.
_TAG = re.compile(
    rf"<(?=/?[a-z])(/?[^\s/<>]++(?:{_ATTRIBUTE}){{0,100}}+[\s/]*+>)?", re.ASCII | re.IGNORECASE
)


class Metadata(NamedTuple):
    title: str = ""
    description: str = ""


def decoded(body: bytes, content_type: str) -> str:
    return html_to_unicode(content_type, body)[1]


def is_html(content_type: str) -> bool:
    return not content_type or "html" in content_type


def metadata_of(html: str) -> Metadata:
    tree = etree.HTML(_tamed(html, MAX_HEAD_TAGS))
    meta: dict[str, str] = {}
    for node in tree.iter("meta"):
        for name in filter(None, (node.get("name"), node.get("property"))):
            meta.setdefault(name.lower(), one_line(node.get("content", "")))
    # An inline picture has a <title> too.
    title = one_line(tree.xpath("string(//title[not(ancestor::svg)])")) or meta.get("og:title", "")
    description = meta.get("description") or meta.get("og:description", "")
    return Metadata(title[: MAX_LENGTHS["title"]], description[:MAX_DESCRIPTION_LENGTH])


def readable_text(page: str, content_type: str) -> str:
    """Markdown without links or images."""
    if is_html(content_type):
        import trafilatura  # Slow to load, and only workers need it.

        html = _tamed(page, MAX_TAGS)
        page = trafilatura.extract(html, output_format="markdown", include_comments=False) or ""
    return storable(page[:MAX_TEXT_LENGTH]).strip()


def _tamed(html: str, max_tags: int) -> str:
    """Parsing takes more than linear time in tags and attributes, and cannot be interrupted."""
    start = storable("<".join(html.split("<", max_tags)[:max_tags]))
    start = _TAG.sub(lambda tag: f"<{tag[1].replace('<', '&lt;')}" if tag[1] else "&lt;", start)
    # A page may leave out its outer tag, but trafilatura would then pass over it.
    return f"<html>{start}"
