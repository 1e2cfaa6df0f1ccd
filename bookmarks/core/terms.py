"""The tokens that stand for a bookmark in the search index, on either database.

Words are bare. Every other token starts with a mark that no word has. Owner-only text is
prefixed with its owner's id, which only that owner's queries use.
"""

import string
from collections.abc import Sequence
from functools import lru_cache

from bookmarks.core.tags import is_owner_only, lineage
from bookmarks.core.urls import ascii_host, host_of, is_web
from common.core.text import words

# PostgreSQL keeps positions up to 16,383.
MAX_TERMS = 16_000
MAX_HOST_LABELS = 6
# The ASCII punctuation in tokens; all the rest is moved into a private-use block.
TOKEN_CHARACTERS = "#+@:"
_ESCAPED = {ord(character): 0xF0000 + ord(character) for character in string.punctuation}


def shelf_token(owner: int, archived: bool) -> str:
    return f":{'a' if archived else 'o'}{owner}"


def tag_token(tag: str) -> str:
    return "#" + tag.translate(_ESCAPED)


def site_token(host: str) -> str:
    return "+" + ascii_host(host[-253:]).translate(_ESCAPED)


def owner_only(owner: int, tokens: Sequence[str]) -> list[str]:
    return [f"@{owner}:{token}" for token in tokens]


def bare_address(url: str) -> str:
    return url.partition("://")[2].removeprefix("www.") if is_web(url) else url


@lru_cache(maxsize=20_000)
def _tag_terms(tag: str) -> tuple[str, ...]:
    return (*map(tag_token, lineage(tag)), *words(tag))


@lru_cache(maxsize=20_000)
def _site_terms(host: str) -> tuple[str, ...]:
    labels = host.split(".")[-MAX_HOST_LABELS:]
    return tuple(site_token(".".join(labels[start:])) for start in range(len(labels)))


def index_terms(
    *,
    owner: int,
    archived: bool,
    url: str,
    title: str,
    description: str,
    tags: Sequence[str],
    notes: str,
    page_text: str,
) -> list[str]:
    """Marked tokens stand between the fields, so that no phrase spans two."""
    shared: list[str] = []
    private: list[str] = []
    for tag in tags:
        (private if is_owner_only(tag) else shared).extend(_tag_terms(tag))
    shared += _site_terms(host_of(url))
    shared += words(title)
    shared.append(shelf_token(owner, archived))
    shared += words(bare_address(url))
    if description:
        shared += [":", *words(description)]
    for text in filter(None, (notes, page_text)):
        private += [":", *words(text)]
    # Shared terms come first, so that nothing private can push them past the limit.
    return (shared + owner_only(owner, private[:MAX_TERMS]))[:MAX_TERMS]
