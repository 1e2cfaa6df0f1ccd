"""The best public pages for some tags, read live, so that they need no rebuild."""

from collections import defaultdict
from collections.abc import Sequence
from math import log

from django.db.models import QuerySet

from bookmarks.models import Cell


def heaviest_pages(tags: Sequence[str], each: int) -> dict[int, list[str]]:
    """Pages with the given tags that they have. Having many counts most, then being heavy."""
    if not tags:
        return {}
    pages = {page for tag in tags for page in _heaviest(tag, each)}
    cells = Cell.objects.filter(page__in=pages, tag__in=tags).order_by("page", "tag")
    found, scores = defaultdict(list), defaultdict[int, float](float)
    for page, tag, weight in cells.values_list("page", "tag", "weight"):
        found[page].append(tag)
        scores[page] += 2 + log(max(weight, 1))
    return {page: found[page] for page in sorted(found, key=lambda page: -scores[page])}


def _heaviest(tag: str, limit: int) -> QuerySet[Cell, int]:
    """In the order of an index that holds all that it reads."""
    cells = Cell.objects.filter(tag=tag).order_by("-weight", "-savers", "-page")
    return cells.values_list("page", flat=True)[:limit]
