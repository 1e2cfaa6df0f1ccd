"""RATC's matrix W, as one viewer has it: the shared cells, plus what only they may count."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Q

from bookmarks.core.tags import is_owner_only
from bookmarks.models import Bookmark, Cell, Click
from common.compiled import spelt_out
from people.models import Viewer
from people.visibility import Visibility


@dataclass
class Weights:
    by_cell: Counter[tuple[int, str]] = field(default_factory=Counter)
    with_several_savers: set[int] = field(default_factory=set)

    def of(self, page: int, tags: Collection[str]) -> int:
        return sum(self.by_cell[page, tag] for tag in tags)


def weights_for(viewer: Viewer, pages: Collection[int], tags: Collection[str]) -> Weights:
    weights = Weights()
    if not (pages and tags):
        return weights
    listed = spelt_out(pages)
    cells = Cell.objects.filter(page__in=listed, tag__in=tags)
    for page, tag, weight, savers in cells.values_list("page", "tag", "weight", "assignments"):
        weights.by_cell[page, tag] = weight
        if savers > 1:
            weights.with_several_savers.add(page)
    if not viewer.is_authenticated:
        return weights

    own = Q(owner=viewer)
    if not any(map(is_owner_only, tags)):
        own &= ~Q(visibility=Visibility.PUBLIC)
    unshared = own | Q(visibility=Visibility.FRIENDS)
    seen = Bookmark.objects.visible_to(viewer).filter(unshared, page__in=listed)
    for page, owner, visibility, names in seen.values_list("page", "owner", "visibility", "tags"):
        for tag in names.split():
            counts = owner == viewer.pk if is_owner_only(tag) else visibility != Visibility.PUBLIC
            if counts and tag in tags:
                weights.by_cell[page, tag] += 1
    clicks = Click.objects.filter(user=viewer, tag__in=tags, own__gt=0)
    for page, tag, count in clicks.values_list("page", "tag", "own"):
        if (page, tag) in weights.by_cell:
            weights.by_cell[page, tag] += count
    return weights
