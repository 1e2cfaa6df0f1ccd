"""Turns what a person sent into what is stored, or refuses it by field."""

from collections.abc import Iterable, Mapping
from typing import Any

from bookmarks.core.limits import EARLIEST_DATE, LATEST_DATE, MAX_LENGTHS
from bookmarks.core.query import Node, QueryError, parse
from bookmarks.core.tags import MAX_TAG_LENGTH, MAX_TAGS, listed_tags
from bookmarks.core.urls import UrlError, clean_url
from common.core.text import many_lines, one_line
from common.errors import Refused


def checked_url(text: str) -> str:
    try:
        return clean_url(text)
    except UrlError as error:
        raise Refused(str(error), field="url") from None


def checked_query(text: str, *, field: str = "q") -> Node:
    try:
        return parse(text)
    except QueryError as error:
        raise Refused(str(error), field=field) from None


def checked_tags(names: Iterable[str], *, field: str = "tag_names") -> list[str]:
    tags = listed_tags(names)
    if len(tags) > MAX_TAGS:
        raise Refused(f"That is {len(tags)} tags; a bookmark can have {MAX_TAGS}.", field=field)
    for tag in tags:
        if len(tag) > MAX_TAG_LENGTH:
            message = f"The tag “{tag[:20]}…” is longer than {MAX_TAG_LENGTH} characters."
            raise Refused(message, field=field)
    return tags


def cleaned(sent: Mapping[str, Any]) -> dict[str, Any]:
    """Keys are a bookmark's fields, but for `tag_names`, a list that becomes `tags`."""
    fields = dict(sent)
    if "url" in fields:
        fields["url"] = checked_url(fields["url"])
    if "tag_names" in fields:
        fields["tags"] = " ".join(checked_tags(fields.pop("tag_names")))
    for name in MAX_LENGTHS.keys() & fields.keys():
        tidied = one_line if name == "title" else many_lines
        fields[name] = text = tidied(fields[name])
        if len(text) > MAX_LENGTHS[name]:
            message = f"That is {len(text):,} characters; the limit is {MAX_LENGTHS[name]:,}."
            raise Refused(message, field=name)
    for name in {"date_added", "date_modified"} & fields.keys():
        if not EARLIEST_DATE <= fields[name] < LATEST_DATE:
            years = f"{EARLIEST_DATE.year} and {LATEST_DATE.year}"
            raise Refused(f"The date must lie between {years}.", field=name)
    return fields
