"""Carrying a change of tag names into lists of tags and into searches."""

import re
from collections.abc import Iterable, Mapping

from bookmarks.core.query import tag_query
from bookmarks.core.tags import lineage, normal_tag

# A tag in a search, or a quoted phrase, in which a "#" starts none.
_TAG_OR_PHRASE = re.compile(r'(?<![^\s(-])#(?:"((?:\\.|[^"\\])*)"|([^\s()]+))|"(?:\\.|[^"\\])*"')


def renamed(tag: str, new_names: Mapping[str, str]) -> str:
    """A tag moves with the nearest renamed tag that it nests under."""
    for ancestor in reversed(lineage(tag)):
        if ancestor in new_names:
            return new_names[ancestor] + tag[len(ancestor) :]
    return tag


def renamed_tags(tags: Iterable[str], new_names: Mapping[str, str]) -> list[str]:
    return list(dict.fromkeys(renamed(tag, new_names) for tag in tags))


def renamed_in_search(search: str, new_names: Mapping[str, str]) -> str:
    def rewrite(match: re.Match[str]) -> str:
        tag = normal_tag(match[2] or re.sub(r"\\(.)", r"\1", match[1] or ""))
        return match[0] if (new := renamed(tag, new_names)) == tag else tag_query(new)

    return _TAG_OR_PHRASE.sub(rewrite, search)
