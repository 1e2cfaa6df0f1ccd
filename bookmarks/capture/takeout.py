from typing import Any

from people.models import User


def takeout(user: User) -> dict[str, Any]:
    return {"feeds": user.feed_keys.values("name", "feed", "search", "created_at")}
