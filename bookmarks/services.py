"""What a member does to their bookmarks, from a page, the API or a command."""

from collections.abc import Sequence
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone

from bookmarks import writing
from bookmarks.cleaning import cleaned
from bookmarks.core.urls import page_of
from bookmarks.models import Bookmark, Library, PageText
from common.errors import Refused
from people.models import User


def save_bookmark(*, owner: User, url: str, **sent: Any) -> Bookmark:
    """Adds the page, or changes the given fields of the bookmark that already has it."""
    fields = cleaned({"url": url, **sent})
    with writing.locked(owner) as library:
        if saved := Bookmark.objects.filter(owner=owner, page=page_of(fields["url"])).first():
            del fields["url"]
            fields.pop("date_added", None)
            return _change(library, saved, fields)
        draft = writing.Draft(**{"visibility": owner.default_visibility, **fields})
        return Bookmark.objects.get(pk=writing.add(library, [draft])[draft.page])


def edit_bookmark(*, owner: User, pk: int, **sent: Any) -> Bookmark:
    fields = cleaned(sent)
    with writing.locked(owner) as library:
        bookmark = get_object_or_404(Bookmark, owner=owner, pk=pk)
        if "url" in fields and (page := page_of(fields["url"])) != bookmark.page:
            if twin := Bookmark.objects.filter(owner=owner, page=page).first():
                raise Refused(f"You already saved that address, as “{twin}”.", field="url")
            PageText.objects.filter(bookmark=bookmark).delete()
            fields |= {"is_dead": False, "may_fetch": True}
        return _change(library, bookmark, fields)


def delete_bookmarks(*, owner: User, ids: Sequence[int]) -> None:
    with writing.locked(owner) as library:
        writing.remove(library, ids)


def _change(library: Library, bookmark: Bookmark, fields: dict[str, Any]) -> Bookmark:
    for name, value in (fields | {"date_modified": timezone.now()}).items():
        setattr(bookmark, name, value)
    writing.update(library, [bookmark])
    return bookmark
