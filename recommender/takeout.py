"""A member's data, for them to download."""

from typing import Any

from django.urls import reverse

from people.models import User
from people.relationships import members_visible_to
from recommender.models import PAGE_KINDS, Dismissal, Kind
from recommender.selectors.friends import friend_suggestions
from recommender.selectors.pages import page_suggestions
from recommender.selectors.stored import taste_of

EVERY = 1000


def takeout(user: User) -> dict[str, Any]:
    taste = taste_of(user)
    dismissals = list(Dismissal.objects.filter(user=user).order_by("pk"))
    people = [int(each.key) for each in dismissals if each.kind == Kind.FRIEND]
    members = members_visible_to(user).in_bulk(people)

    def named(dismissal: Dismissal) -> str:
        if dismissal.kind in PAGE_KINDS:
            return reverse("link", args=[dismissal.key])
        if dismissal.kind == Kind.FRIEND:
            return str(members.get(int(dismissal.key), ""))
        return dismissal.key

    return {
        "topics": taste.topic_names,
        "wants_notices": taste.wants_notices,
        "dismissed": [
            {"kind": each.kind, "what": named(each), "at": each.created_at} for each in dismissals
        ],
        "suggested_people": [
            {"username": each.member.username, "reason": each.reason}
            for each in friend_suggestions(user, EVERY)
        ],
        "suggested_pages": [
            {"url": each.bookmark.url, "reason": each.reason}
            for each in page_suggestions(user, EVERY)
        ],
    }
