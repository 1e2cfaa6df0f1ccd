"""What a fetched page says: its title, its description and its readable text."""

from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode

from bookmarks.core.limits import MAX_LENGTHS
from common.core.text import one_line, storable

MAX_DESCRIPTION_LENGTH = 1_000
MAX_TEXT_LENGTH = 200_000
# Extraction takes more than linear time, and no article has this many elements.
MAX_ELEMENTS = 20_000


class Metadata(NamedTuple):
    title: str = ""
    description: str = ""


def decoded(body: bytes, content_type: str) -> str:
    return html_to_unicode(content_type, body)[1]


def is_html(content_type: str) -> bool:
    return not content_type or "html" in content_type


def metadata_of(html: str) -> Metadata:
    tree = LexborHTMLParser(_first_elements(html))

    def meta(name: str) -> str:
        node = tree.css_first(f'meta[name="{name}" i], meta[property="{name}" i]')
        return one_line(node.attributes.get("content") or "") if node else ""

    # An inline picture has a <title> too.
    node = tree.css_first("title:not(svg title)")
    title = (one_line(node.text()) if node else "") or meta("og:title")
    description = meta("description") or meta("og:description")
    return Metadata(title[: MAX_LENGTHS["title"]], description[:MAX_DESCRIPTION_LENGTH])


def readable_text(page: str, content_type: str) -> str:
    """Markdown without links or images."""
    if is_html(content_type):
        import trafilatura  # Slow to load, and only workers need it.

        html = _first_elements(page)
        page = trafilatura.extract(html, output_format="markdown", include_comments=False) or ""
    return storable(page[:MAX_TEXT_LENGTH]).strip()


def _first_elements(html: str) -> str:
    return "<".join(html.split("<", 2 * MAX_ELEMENTS)[: 2 * MAX_ELEMENTS])
