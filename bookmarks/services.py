"""What a member does to their bookmarks, from a page, the API or a command."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from django.shortcuts import get_object_or_404
from django.utils import timezone

from bookmarks import writing
from bookmarks.cleaning import cleaned
from bookmarks.core.tags import MAX_TAGS
from bookmarks.models import Bookmark, Library
from bookmarks.reader.models import LinkCheck
from bookmarks.reader.services import fetch_soon
from bookmarks.selectors import saved_bookmark
from bookmarks.upkeep import bin
from bookmarks.upkeep.batches import BATCH, overrule_waiting
from bookmarks.upkeep.rules import rule_tags
from common.core.batches import batched
from common.errors import Refused
from people.models import User


def save_bookmark(*, owner: User, url: str, fills_in: bool = True, **sent: Any) -> Bookmark:
    """Adds the page, or changes the given fields of the bookmark that already has it.

    As in linkding, that one keeps its address, its date and its place in or out of the archive.
    `fills_in` lets the fetch that follows supply a missing title and description.
    """
    fields = cleaned({"url": url, **sent})
    with writing.locked(owner) as library:
        if saved := saved_bookmark(owner, fields["url"]):
            for kept in ("url", "date_added", "is_archived"):
                fields.pop(kept, None)
            return _change(library, saved, fields)
        draft = writing.Draft(**{"visibility": owner.default_visibility, **fields})
        tags = dict.fromkeys([*draft.tags.split(), *rule_tags(owner, draft.url)])
        draft.tags = " ".join(list(tags)[:MAX_TAGS])
        bookmark = Bookmark.objects.get(pk=writing.add(library, [draft])[draft.page])
        if bookmark.may_fetch:
            fetch_soon(bookmark, fills_in=fills_in)
        return bookmark


def edit_bookmark(*, owner: User, pk: int, **sent: Any) -> Bookmark:
    fields = cleaned(sent)
    with writing.locked(owner) as library:
        bookmark = get_object_or_404(Bookmark, owner=owner, pk=pk)
        if fields.get("url", bookmark.url) == bookmark.url:
            return _change(library, bookmark, fields)
        if (twin := saved_bookmark(owner, fields["url"])) and twin != bookmark:
            raise Refused(f"You already saved that address, as “{twin}”.", field="url")
        LinkCheck.objects.filter(pk=pk).delete()
        _change(library, bookmark, fields | {"is_dead": False, "may_fetch": True})
        # The stored text may be the last copy, so it stays until the new address gives another.
        fetch_soon(bookmark)
        return bookmark


def delete_bookmarks(*, owner: User, ids: Sequence[int]) -> None:
    """Into the bin."""
    deletion = uuid4()
    for batch in batched(ids, BATCH):
        with writing.locked(owner) as library:
            bin.throw_away(library, batch, deletion)


def _change(library: Library, bookmark: Bookmark, fields: dict[str, Any]) -> Bookmark:
    overrule_waiting(library.pk, [bookmark.pk], fields)
    for name, value in (fields | {"date_modified": timezone.now()}).items():
        setattr(bookmark, name, value)
    writing.update(library, [bookmark])
    return bookmark
