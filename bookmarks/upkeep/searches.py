"""Saved searches."""

from typing import Any

from django.db.models import Max
from django.shortcuts import get_object_or_404

from bookmarks import writing
from bookmarks.cleaning import checked_query
from bookmarks.core.tags import typed_tags
from bookmarks.upkeep.models import SavedSearch
from common.core.text import one_line
from common.errors import Refused
from people.models import User, Viewer

MAX_SEARCHES = 200
TAG_FIELDS = ("any_tags", "all_tags", "excluded_tags")


def save_search(*, owner: User, pk: int | None = None, **fields: Any) -> SavedSearch:
    with writing.locked(owner):
        own = SavedSearch.objects.filter(owner=owner)
        if pk is not None:
            saved = get_object_or_404(own, pk=pk)
        elif own.count() < MAX_SEARCHES:
            last = own.aggregate(last=Max("order", default=-1))["last"]
            saved = SavedSearch(owner=owner, order=last + 1)
        else:
            raise Refused(f"You can have {MAX_SEARCHES} saved searches.")
        for name, value in fields.items():
            setattr(saved, name, " ".join(typed_tags(value)) if name in TAG_FIELDS else value)
        saved.name, saved.search = one_line(saved.name), one_line(saved.search)
        if not saved.name:
            raise Refused("Give the search a name.", field="name")
        checked_query(saved.search, field="search")
        checked_query(saved.query, field="search")
        saved.save()
    return saved


def bundle(viewer: Viewer, parameter: str) -> SavedSearch | None:
    """The saved search that `?bundle=` names. As in linkding, an unknown id is ignored."""
    if not (parameter.isdecimal() and len(parameter) < 19):
        return None
    return SavedSearch.objects.filter(owner=viewer.pk or 0, pk=parameter).first()
