"""Who may see what. Bookmarks, races and workouts all ask `visible_to`."""

from typing import Self, TypeVar

from django.db import models
from django.db.models import Q

from people.models import Viewer
from people.models.users import Visibility
from people.relationships import friend_ids, hidden_ids

__all__ = ["AUDIENCES", "Visibility", "VisibleQuerySet"]

# How forms word the choice.
AUDIENCES = [
    (Visibility.PRIVATE, "Only me"),
    (Visibility.FRIENDS, "Friends"),
    (Visibility.PUBLIC, "Everyone"),
]

M = TypeVar("M", bound=models.Model)


class VisibleQuerySet(models.QuerySet[M]):
    """For models with `owner` and `visibility` fields."""

    def visible_to(self, viewer: Viewer) -> Self:
        shared = Q(visibility=Visibility.PUBLIC)
        if not viewer.is_authenticated:
            return self.filter(shared & ~Q(owner__in=hidden_ids(viewer)))
        shared |= Q(visibility=Visibility.FRIENDS, owner__in=friend_ids(viewer))
        shared &= ~Q(owner__in=hidden_ids(viewer))
        return self.filter(Q(owner=viewer) | shared | self.also_open_to(viewer))

    def also_open_to(self, viewer: Viewer) -> Q:
        """Further grants of one model, such as a race's to its entrants."""
        return Q()
