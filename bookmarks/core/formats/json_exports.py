"""Read the JSON exports of bookmarking services."""

import io
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import ijson
import orjson

from bookmarks.core.formats.browser_trees import read_chrome, read_firefox
from bookmarks.core.formats.entry import (
    MAX_DEPTH,
    STARRED,
    Entry,
    Export,
    Folder,
    FormatError,
    UnknownFormatError,
    flag,
    keyword,
    objects,
    paragraphs,
    split,
    subfolder,
    text,
    visibility,
)

# Bounds the memory that a parsed document can take, whatever its shape.
MAX_VALUES = 12_000_000
# A folder is an object in a list, and a few more levels wrap the outermost and innermost.
_MAX_JSON_DEPTH = 2 * MAX_DEPTH + 10
_DEPTH_CHANGES = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}

Item = dict[str, Any]


def recognise_json(data: bytes) -> Export:
    if sum(map(data.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise FormatError(f"The JSON holds more than {MAX_VALUES:,} values. Split the file.")
    if data.startswith(b"["):
        return _recognise_list(item for item in _parse(data, "item") if isinstance(item, dict))
    (document,) = _parse(data, "")
    if "roots" in document:
        return Export("Chrome bookmarks", read_chrome(document))
    if text(document.get("type")).startswith("text/x-moz-place"):
        return Export("Firefox backup", read_firefox(document))
    if "collections" in document:
        return Export("Linkwarden JSON", _linkwarden(document))
    if any("content" in item for item in objects(document.get("bookmarks"))):
        return Export("Karakeep JSON", _karakeep(document))
    for wrapper in ("results", "bookmarks", "posts"):
        if wrapper in document:
            return _recognise_list(iter(objects(document[wrapper])))
    raise UnknownFormatError("The file is JSON, but not a bookmark export that Tagtrail knows.")


def _parse(data: bytes, prefix: str) -> Iterator[Any]:
    try:
        yield from ijson.items(ijson.parse(_shallow_events(data)), prefix)
    except (ijson.JSONError, ValueError, ArithmeticError):
        raise FormatError(f"The JSON is damaged or cut short{_place_of_error(data)}.") from None


def _shallow_events(data: bytes) -> Iterator[tuple[str, Any]]:
    """The parser keeps the path to every open value, so its memory grows as depth squared."""
    depth = 0
    for event in ijson.basic_parse(io.BytesIO(data)):
        if event[0] in _DEPTH_CHANGES:
            depth += _DEPTH_CHANGES[event[0]]
            if depth > _MAX_JSON_DEPTH:
                raise FormatError("The JSON is nested too deeply to be a bookmark export.")
        yield event


def _place_of_error(data: bytes) -> str:
    """The streaming parser does not say where it stopped."""
    try:
        orjson.loads(data)
    except orjson.JSONDecodeError as error:
        return f" at line {error.lineno}, column {error.colno}: {error.msg}"
    return ""


def _recognise_list(items: Iterator[Item]) -> Export:
    first = next(items, None)
    if first is None:
        return Export("JSON", iter(()))
    for key, name, read in _LIST_FORMATS:
        if key in first:
            return Export(name, map(read, itertools.chain([first], items)))
    raise UnknownFormatError("The file is a JSON list, but its items have no “url” or “href”.")


def _tagtrail(item: Item) -> Entry:
    """Our own export, which uses the field names of the API that we share with linkding."""
    return Entry(
        url=text(item.get("url")),
        title=text(item.get("title")),
        description=text(item.get("description")),
        notes=text(item.get("notes")),
        tags=split(item.get("tag_names")),
        visibility=visibility(named=item.get("visibility"), shared=item.get("shared")),
        unread=flag(item.get("unread")),
        archived=flag(item.get("is_archived")),
    ).dated(item.get("date_added"), item.get("date_modified"))


def _pinboard(item: Item) -> Entry:
    return Entry(
        url=text(item.get("href")),
        title=text(item.get("description")),
        description=text(item.get("extended")),
        tags=split(item.get("tags"), None),
        visibility=visibility(shared=item.get("shared")),
        unread=flag(item.get("toread")),
    ).dated(item.get("time"))


def _wallabag(item: Item) -> Entry:
    read = flag(item.get("is_archived", item.get("is_read")))
    return Entry(
        url=text(item.get("url")),
        title=text(item.get("title")),
        notes=_quotations(item.get("annotations")),
        tags=split(item.get("tags")),
        folders=[STARRED] if flag(item.get("is_starred", item.get("is_fav"))) else [],
        visibility=visibility(shared=item.get("is_public")),
        unread=not read,
        archived=read,
    ).dated(item.get("created_at"), item.get("updated_at"))


def _omnivore(item: Item) -> Entry:
    archived = keyword(item.get("state")) == "archived"
    return Entry(
        url=text(item.get("url")),
        title=text(item.get("title")),
        description=text(item.get("description")),
        tags=split(item.get("labels")),
        unread=not archived and text(item.get("readingProgress")) != "100",
        archived=archived,
        notes_file=f"{text(item.get('slug'))}.md",
    ).dated(item.get("savedAt"), item.get("updatedAt"))


def _plain(item: Item) -> Entry:
    """Delicious, Pocket's highlights, and any other list that uses the obvious names."""
    return Entry(
        url=text(item.get("url")),
        title=text(item.get("title")),
        description=text(item.get("description")),
        notes=paragraphs(item.get("notes"), item.get("note"), _quotations(item.get("highlights"))),
        tags=split(item.get("tags")),
        visibility=visibility(private=item.get("private")),
    ).dated(item.get("created", item.get("created_at")))


def _karakeep(document: Item) -> Iterator[Entry]:
    lists = _folders(objects(document.get("lists")))
    for item in objects(document["bookmarks"]):
        content = item["content"] if isinstance(item.get("content"), dict) else {}
        yield Entry(
            url=text(content.get("url")),
            title=text(item.get("title")) or text(content.get("text")),
            notes=text(item.get("note")),
            tags=split(item.get("tags")),
            folders=[lists[key] for key in split(item.get("lists")) if key in lists],
            archived=flag(item.get("archived")),
        ).dated(item.get("createdAt"))


def _linkwarden(document: Item) -> Iterator[Entry]:
    collections = objects(document["collections"])
    folders = _folders(collections)
    pinned = {text(link.get("url")) for link in objects(document.get("pinnedLinks"))}
    for collection in collections:
        folder = folders[text(collection.get("id"))]
        for link in objects(collection.get("links")):
            url = text(link.get("url"))
            yield Entry(
                url=url,
                title=text(link.get("name")),
                description=text(link.get("description")),
                tags=split(link.get("tags")),
                folders=[folder] * (folder != ("Unorganized",)) + [STARRED] * (url in pinned),
                visibility=visibility(shared=collection.get("isPublic")),
            ).dated(link.get("createdAt"), link.get("updatedAt"))


def _folders(nodes: list[Item]) -> dict[str, Folder]:
    """The path of each folder, by id, from a flat list in which each names its parent."""
    by_id = {text(node.get("id")): node for node in nodes}
    paths = {}
    for key, node in by_id.items():
        upwards: Folder = (text(node.get("name")),)
        while (parent := text(node.get("parentId"))) and parent in by_id:
            node = by_id[parent]
            upwards = subfolder(upwards, text(node.get("name")))
        paths[key] = upwards[::-1]
    return paths


def _quotations(annotations: object) -> str:
    parts = []
    for annotation in objects(annotations):
        parts += [f"> {line}" for line in text(annotation.get("quote")).splitlines() if line]
        parts.append(text(annotation.get("text")))
    return paragraphs(*parts)


# The first key that the first item has decides the format.
_LIST_FORMATS: list[tuple[str, str, Callable[[Item], Entry]]] = [
    ("tag_names", "Tagtrail or linkding JSON", _tagtrail),
    ("href", "Pinboard JSON", _pinboard),
    ("is_starred", "wallabag JSON", _wallabag),
    ("is_fav", "wallabag 1 JSON", _wallabag),
    ("savedAt", "Omnivore JSON", _omnivore),
    ("others", "Delicious JSON", _plain),
    ("url", "JSON", _plain),
]
