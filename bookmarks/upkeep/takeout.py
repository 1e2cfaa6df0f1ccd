from typing import Any

from bookmarks.upkeep.models import Binned, Rule, SavedSearch
from people.models import User


def takeout(user: User) -> dict[str, Any]:
    kept = {"bin": Binned, "rules": Rule, "saved_searches": SavedSearch}
    return {
        name: model._default_manager.filter(owner=user).values() for name, model in kept.items()
    }
