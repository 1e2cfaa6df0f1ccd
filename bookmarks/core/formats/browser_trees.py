"""Read the trees of bookmarks that Chrome and Firefox keep as JSON."""

from collections.abc import Iterator
from typing import Any

from bookmarks.core.formats.entry import Entry, Folder, objects, split, subfolder, text

Node = dict[str, Any]

_MICROSECONDS_FROM_1601_TO_1970 = 11_644_473_600 * 10**6


def read_chrome(document: Node) -> Iterator[Entry]:
    roots = document["roots"]
    for root in objects(list(roots.values()) if isinstance(roots, dict) else None):
        for node, folder in _leaves(root, "name"):
            added = text(node.get("date_added"))
            if added.isdecimal() and len(added) < 20:
                added = str(int(added) - _MICROSECONDS_FROM_1601_TO_1970)
            yield Entry(
                url=text(node.get("url")),
                title=text(node.get("name")),
                folders=[folder] if folder else [],
            ).dated(added)


def read_firefox(document: Node) -> Iterator[Entry]:
    for root in objects(document.get("children")):
        # Old backups keep each tag as a folder that repeats its links.
        holds_tags = root.get("root") == "tagsFolder"
        for node, folder in _leaves(root, "title"):
            if node.get("type") != "text/x-moz-place":
                continue
            yield Entry(
                url=text(node.get("uri")),
                title=text(node.get("title")),
                description=_firefox_description(node),
                tags=list(folder) if holds_tags else split(node.get("tags")),
                folders=[folder] if folder and not holds_tags else [],
            ).dated(node.get("dateAdded"), node.get("lastModified"))


def _firefox_description(node: Node) -> str:
    for annotation in objects(node.get("annos")):
        if annotation.get("name") == "bookmarkProperties/description":
            return text(annotation.get("value"))
    return ""


def _leaves(parent: Node, name_key: str, folder: Folder = ()) -> Iterator[tuple[Node, Folder]]:
    for node in objects(parent.get("children")):
        if "children" in node:
            yield from _leaves(node, name_key, subfolder(folder, text(node.get(name_key))))
        else:
            yield node, folder
