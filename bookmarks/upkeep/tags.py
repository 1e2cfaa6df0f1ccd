"""Browsing, renaming, merging and deleting a member's tags."""

import operator
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

from django.db import connection
from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Sum, Value
from django.db.models.functions import Coalesce, Collate, Left, StrIndex, Substr

from bookmarks import writing
from bookmarks.cleaning import checked_tags
from bookmarks.core.query import Filter, Or
from bookmarks.core.tags import MAX_TAG_LENGTH, lineage, normal_tag
from bookmarks.models import Tag
from bookmarks.search.matching import Matches
from bookmarks.upkeep import bulk
from bookmarks.upkeep.core.renaming import renamed, renamed_in_search, renamed_tags
from bookmarks.upkeep.models import Action, BulkEdit, Rule, SavedSearch
from bookmarks.upkeep.searches import TAG_FIELDS
from common.core.batches import batched
from common.errors import Refused
from people.models import User

_COLUMNS = ("path", "uses", "nested", "all")


def branches(
    owner: User, *, under: str = "", containing: str = "", by_name: bool = False
) -> QuerySet[Tag, Any]:
    """One level of the tree of tags; or, for a search, every tag that has the text.

    A row is a tag, or a level that only has tags under it. It holds its `path`, its own `uses`
    and how many tags are `nested` under it.
    """
    prefix = f"{under}/" if (under := normal_tag(under)) else ""
    tags = Tag.objects.filter(owner=owner, name__startswith=prefix)
    if containing := normal_tag(containing):
        rows = _as_leaves(tags.filter(name__contains=containing))
    else:
        tags = tags.alias(rest=Substr("name", len(prefix) + 1))
        is_nested = Q(rest__contains="/")
        head = Left("name", StrIndex("rest", Value("/")) + (len(prefix) - 1))
        # Most tags are leaves, and grouping those too takes twice as long.
        heads = tags.filter(is_nested).values(head=head)
        leaves = tags.exclude(is_nested).exclude(name__in=heads)
        own = Tag.objects.filter(owner=owner, name=OuterRef("head")).values("count")
        levels = heads.annotate(path=_by_code_point("head"), nested=Count("*"), below=Sum("count"))
        levels = levels.annotate(uses=Coalesce(Subquery(own), 0), all=F("uses") + F("below"))
        rows = _as_leaves(leaves).union(levels.values(*_COLUMNS), all=True)
    return rows.order_by("path") if by_name else rows.order_by("-all", "path")


def _as_leaves(tags: QuerySet[Tag]) -> QuerySet[Tag, Any]:
    rows = tags.annotate(
        path=_by_code_point("name"), uses=F("count"), nested=Value(0), all=F("count")
    )
    return rows.values(*_COLUMNS)


def _by_code_point(column: str) -> Collate:
    """So that the order is the same on either database, in any locale."""
    return Collate(column, "C" if connection.vendor == "postgresql" else "BINARY")


def rename_tags(*, owner: User, names: Sequence[str], into: str) -> BulkEdit:
    """Several names, or a name that exists, make it a merge. Nested tags move along."""
    if len(targets := checked_tags([into], field="into")) != 1:
        raise Refused("Give one new name.", field="into")
    into = targets[0]
    new_names = {name: into for name in _named(names) if name != into}
    if not new_names:
        raise Refused("The tag has that name already.", field="into")
    # Merging `a` into its own `a/b` must not make that `a/b/b`.
    new_names[into] = into
    with writing.locked(owner):
        moving = [tag for tag in family(owner, names) if renamed(tag, new_names) != tag]
        if not moving:
            raise Refused("You have no such tag.", field="names")
        for tag in moving:
            if len(new := renamed(tag, new_names)) > MAX_TAG_LENGTH:
                message = f"“{new}” would be longer than {MAX_TAG_LENGTH} characters."
                raise Refused(message, field="into")
        unused = _drop_unused(owner, moving)
        fresh = [Tag(owner=owner, name=name) for name in renamed_tags(unused, new_names)]
        Tag.objects.bulk_create(fresh, ignore_conflicts=True)
        _rename_in_rules_and_searches(owner, new_names)
        ids = _bookmarks_with(owner, [name for name in new_names if name != into])
        return bulk.start(owner, Action.RENAME_TAGS, ids, tags=list(new_names), into=into)


def delete_tags(*, owner: User, names: Sequence[str], nested: bool = False) -> BulkEdit:
    """The bookmarks stay. Rules stop giving these tags."""
    with writing.locked(owner):
        doomed = set(family(owner, names) if nested else _named(names))
        _drop_unused(owner, list(doomed))
        for rule in Rule.objects.filter(owner=owner):
            kept = [tag for tag in rule.tag_names if tag not in doomed]
            if not kept:
                rule.delete()
            elif kept != rule.tag_names:
                rule.tags = " ".join(kept)
                rule.save()
        ids = _bookmarks_with(owner, _named(names))
        return bulk.start(owner, Action.REMOVE_TAGS, ids, tags=sorted(doomed))


def _named(names: Sequence[str]) -> list[str]:
    if not (tags := checked_tags(names, field="names")):
        raise Refused("Choose at least one tag.", field="names")
    return tags


def family(owner: User, names: Sequence[str]) -> list[str]:
    """These tags of the owner's, and those nested under them."""
    heads = _named(names)
    near = reduce(operator.or_, (Q(name__startswith=head) for head in heads))
    own = Tag.objects.filter(near, owner=owner).values_list("name", flat=True)
    return [name for name in own if not set(lineage(name)).isdisjoint(heads)]


def _bookmarks_with(owner: User, tags: Sequence[str]) -> list[int]:
    query = Or(tuple(Filter("tag", tag) for tag in tags))
    return bulk.ids_of(Matches(owner, query, archived=None))


def _drop_unused(owner: User, names: Sequence[str]) -> list[str]:
    """A tag made through the API can be on no bookmark, so no edit would remove it."""
    dropped: list[str] = []
    for batch in batched(names, writing.BATCH):
        unused = Tag.objects.filter(owner=owner, name__in=batch, count=0)
        dropped += unused.values_list("name", flat=True)
        unused.delete()
    return dropped


def _rename_in_rules_and_searches(owner: User, new_names: Mapping[str, str]) -> None:
    def rewritten(tags: str) -> str:
        return " ".join(renamed_tags(tags.split(), new_names))

    for rule in Rule.objects.filter(owner=owner):
        if (tags := rewritten(rule.tags)) != rule.tags:
            Rule.objects.filter(pk=rule.pk).update(tags=tags)
    for saved in SavedSearch.objects.filter(owner=owner):
        before = saved.query
        saved.search = renamed_in_search(saved.search, new_names)
        for name in TAG_FIELDS:
            setattr(saved, name, rewritten(getattr(saved, name)))
        if saved.query != before:
            saved.save()
