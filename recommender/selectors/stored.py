from typing import Any, Literal

from people.models import User
from recommender.models import Generation, Suggestions, Taste


def stored_picks(user: User, kind: Literal["friends", "pages"]) -> list[list[Any]]:
    rows = Suggestions.objects.filter(generation__in=Generation.objects.serving(), user=user)
    return rows.values_list(kind, flat=True).first() or []


def taste_of(user: User) -> Taste:
    return Taste.objects.filter(user=user).first() or Taste(user=user)
