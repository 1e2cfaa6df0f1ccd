"""The rules for tag names."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from common.core.text import storable

MAX_TAG_LENGTH = 64
MAX_TAGS = 100

_SEPARATORS = re.compile(r"[\s,，、]+")
_COMMAS = re.compile("[,，、]")


@lru_cache(maxsize=50_000)
def normal_tag(name: str) -> str:
    """NFC and lower case, with hyphens for spaces and commas. May be empty, or too long."""
    name = unicodedata.normalize("NFC", storable(name).lower())
    levels = ("-".join(filter(None, _SEPARATORS.split(level))) for level in name.split("/"))
    # "#python" is how people write the tag "python".
    return "/".join(filter(None, levels)).lstrip("#/") or ("#" if "#" in name else "")


def typed_tags(text: str) -> list[str]:
    """Commas and spaces both separate."""
    return _distinct(_SEPARATORS.split(text))


def listed_tags(names: Iterable[str]) -> list[str]:
    """From a file or the API: a comma separates, and a space becomes a hyphen."""
    return _distinct(part for name in names for part in _COMMAS.split(name))


def _distinct(names: Iterable[str]) -> list[str]:
    return [tag for tag in dict.fromkeys(map(normal_tag, names)) if tag]


def is_owner_only(tag: str) -> bool:
    return tag.startswith((".", "for:"))


def shareable(tags: Iterable[str]) -> list[str]:
    return [tag for tag in tags if not is_owner_only(tag)]


def lineage(tag: str) -> list[str]:
    """`a/b/c` gives `a`, `a/b` and `a/b/c`."""
    return [tag[:at] for at, character in enumerate(tag) if character == "/"] + [tag]
