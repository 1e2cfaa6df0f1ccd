from collections.abc import Iterable
from typing import Any

from django.db.models import F

from people.models import User


def takeout(user: User) -> dict[str, Iterable[Any]]:
    runner = F("entry__user__username")
    return {
        "posts": user.race_posts.values("key", "race", "created_at", facts=F("frozen")),
        "comments": user.race_comments.values("race", "text", "created_at", runner=runner),
        "cheers": user.cheers.values("race", "created_at", runner=runner),
    }
