"""Fit entries to our rules and limits, and merge those for one page.

What does not fit its field moves to the private notes where it can, and is always remarked on.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from bookmarks.core.formats.entry import VISIBILITIES, Entry, Folder, paragraphs
from bookmarks.core.limits import LATEST_DATE, MAX_LENGTHS
from bookmarks.core.tags import MAX_TAG_LENGTH, MAX_TAGS, is_owner_only, listed_tags, normal_tag
from bookmarks.core.urls import UrlError, clean_url, page_of, scheme_of
from common.core.text import many_lines, one_line

_MICROSECOND = timedelta(microseconds=1)


class Unfit(Exception):
    """The entry cannot become a bookmark; the message says why."""


@dataclass(slots=True)
class Incoming:
    """A bookmark that is ready to be stored. `position` counts its file's entries from one."""

    position: int
    page: int
    url: str
    title: str
    description: str
    notes: str
    tags: list[str]
    visibility: str
    unread: bool
    is_archived: bool
    date_added: datetime
    date_modified: datetime


def fit(entry: Entry, *, position: int, now: datetime, keep_visibility: bool) -> Incoming:
    """Adds to `entry.remarks` whatever had to change, or raises Unfit."""
    url = _address(entry)
    added = entry.added
    if added and added >= LATEST_DATE:
        entry.remarks.append(f"The date lies in the year {added.year}, so it was not used.")
        added = None
    # Lists show the newest first, so counting back keeps undated entries in file order.
    added = added or now - position * _MICROSECOND
    incoming = Incoming(
        position,
        page_of(url),
        url,
        one_line(entry.title),
        entry.description and many_lines(entry.description),
        entry.notes and many_lines(entry.notes),
        _tags(entry),
        (entry.visibility or "private") if keep_visibility else "private",
        entry.unread,
        entry.archived,
        added,
        min(entry.modified or added, now),
    )
    entry.remarks += _keep_within_limits(incoming)
    return incoming


def merge_repeat(first: Incoming, repeat: Incoming) -> list[str]:
    """Fold a file's second entry for a page into its first. Returns remarks."""
    first.visibility = min(first.visibility, repeat.visibility, key=VISIBILITIES.index)
    first.date_added = min(first.date_added, repeat.date_added)
    first.unread |= repeat.unread
    first.is_archived |= repeat.is_archived
    return merge(first, repeat)


def merge(kept: Incoming, other: Incoming) -> list[str]:
    """Add what `other` says to `kept`, overwriting nothing. Doing it again adds nothing."""
    remarks = []
    known = set(kept.tags)
    tags = [tag for tag in other.tags if tag not in known]
    if VISIBILITIES.index(kept.visibility) <= VISIBILITIES.index(other.visibility):
        kept.title = kept.title or other.title
        kept.description = kept.description or other.description
    else:
        hidden = (tag if is_owner_only(tag) else _cut(f".{tag}") for tag in tags)
        if tags := [tag for tag in dict.fromkeys(hidden) if tag not in known]:
            remarks.append(
                "You share this bookmark, so its new tags start with a dot: only you see them."
            )
    kept.tags = kept.tags + tags
    if not _holds(kept.description, other.description):
        kept.notes = _joined(kept.notes, other.description)
    kept.notes = _joined(kept.notes, other.notes)
    return remarks + _keep_within_limits(kept)


def _address(entry: Entry) -> str:
    if entry.defect:
        raise Unfit(entry.defect)
    if not entry.url or entry.url.startswith(("?", "/shaare/")):
        raise Unfit("It is a text-only post or an entry with no address.")
    if scheme_of(entry.url) == "place":
        raise Unfit("It is a browser's saved query, not a link.")
    try:
        url = clean_url(entry.url)
    except UrlError as error:
        raise Unfit(str(error)) from None
    if url != entry.url:
        entry.remarks.append("The address had no scheme, so it now starts with https://.")
    return url


def _tags(entry: Entry) -> list[str]:
    tags = listed_tags(entry.tags)
    for folder in entry.folders:
        tags += _folder_tags(folder)
    for index, tag in enumerate(tags):
        if len(tag) > MAX_TAG_LENGTH:
            tags[index] = _cut(tag)
            entry.remarks.append(f"A tag of {len(tag):,} characters was cut to “{tags[index]}”.")
    return list(dict.fromkeys(tags))


@lru_cache(maxsize=1_000)
def _folder_tags(folder: Folder) -> list[str]:
    """One nested tag. A path that is too long for that carries on in another."""
    tags: list[str] = []
    for level in filter(None, (normal_tag(name.replace("/", " ")) for name in folder)):
        if tags and len(nested := normal_tag(f"{tags[-1]}/{level}")) <= MAX_TAG_LENGTH:
            tags[-1] = nested
        else:
            tags.append(level)
    return tags


def _cut(tag: str) -> str:
    return tag[:MAX_TAG_LENGTH].rstrip("/")


def _keep_within_limits(incoming: Incoming) -> list[str]:
    remarks = []
    if len(incoming.tags) > MAX_TAGS:
        incoming.notes = _joined(incoming.notes, " ".join(incoming.tags[MAX_TAGS:]))
        incoming.tags = incoming.tags[:MAX_TAGS]
        remarks.append(f"A bookmark can have {MAX_TAGS} tags; the rest are in its notes.")
    for name in ("title", "description", "notes"):
        text, limit = getattr(incoming, name), MAX_LENGTHS[name]
        if len(text) > limit:
            setattr(incoming, name, text[:limit].rstrip())
            if name == "notes":
                remarks.append(f"The notes were cut to {limit:,} characters.")
            else:
                incoming.notes = _joined(incoming.notes, text)
                remarks.append(
                    f"The {name} was cut to {limit:,} characters; the notes have it all."
                )
    return remarks


def _holds(text: str, part: str) -> bool:
    return not part or f"\n\n{part}\n\n" in f"\n\n{text}\n\n"


def _joined(notes: str, more: str) -> str:
    if _holds(notes, more):
        return notes
    return more if _holds(more, notes) else paragraphs(notes, more)
