"""Who may see what. Bookmarks, races and workouts all ask `visible_to`."""

from typing import Self, TypeVar

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import Q

from common.compiled import Compiled
from people.models import User, Viewer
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

hidden_from_member = Compiled(lambda user: hidden_ids(User(pk=user)))
hidden_from_visitor = Compiled(lambda: hidden_ids(AnonymousUser()))
_friends = Compiled(lambda user: friend_ids(User(pk=user)))


class VisibleQuerySet(models.QuerySet[M]):
    """For models with `owner` and `visibility` fields."""

    def visible_to(self, viewer: Viewer) -> Self:
        shared = Q(visibility=Visibility.PUBLIC)
        if not viewer.is_authenticated:
            return self.filter(shared & ~Q(owner__in=hidden_from_visitor.subquery()))
        shared |= Q(visibility=Visibility.FRIENDS, owner__in=_friends.subquery(viewer.pk))
        shared &= ~Q(owner__in=hidden_from_member.subquery(viewer.pk))
        return self.filter(Q(owner=viewer) | shared | self.also_open_to(viewer))

    def also_open_to(self, viewer: Viewer) -> Q:
        """Further grants of one model, such as a race's to its entrants."""
        return Q()
