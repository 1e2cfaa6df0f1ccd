"""Checks a rebuild's evidence against what the member may see now, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import Q

from bookmarks.core.tags import shareable
from bookmarks.models import Bookmark, Tag
from common.compiled import spelt_out
from people.models import Friendship, User
from people.relationships import friend_ids, members_visible_to
from people.visibility import Visibility
from recommender.core.picks import FriendPick
from recommender.core.reasons import Ties


def ties_to(user: User, evidence: Sequence[FriendPick], topics: Collection[str]) -> dict[int, Ties]:
    others = {each.user for each in evidence}
    if not others:
        return {}
    saved = Bookmark.objects.filter(page__in={page for each in evidence for page in each.pages})
    titles = {own.page: str(own) for own in saved.filter(owner=user).only("page", "url", "title")}
    public = saved.filter(visibility=Visibility.PUBLIC, owner__in=others)
    their_pages = set(public.values_list("owner", "page"))
    named = Tag.objects.filter(name__in=shareable({tag for each in evidence for tag in each.tags}))
    used = named.filter(Q(owner__in=others, public_count__gt=0) | Q(owner=user, count__gt=0))
    tags = set(used.values_list("owner", "name"))
    friends = set(friend_ids(user))
    circles = _circles(user, evidence)

    def ties(other: FriendPick) -> Ties:
        circle = circles[other.user]
        their_tags = [tag for tag in other.tags if (other.user, tag) in tags]
        kindred, _ = circle.get(other.kindred_friend, ("", False))
        distant, is_near = circle.get(other.distant_friend, ("", False))
        pages = [page for page in other.pages if (other.user, page) in their_pages]
        return Ties(
            pages=[titles[page] for page in pages if page in titles],
            tags=[tag for tag in their_tags if (user.pk, tag) in tags],
            topics=[tag for tag in their_tags if tag in topics],
            mutual_friends=[name for pk, (name, _) in circle.items() if pk in friends],
            kindred_friend=kindred,
            distant_friend=distant if is_near else "",
            is_friend=other.user in friends,
        )

    return {each.user: ties(each) for each in evidence}


def _circles(
    user: User, evidence: Sequence[FriendPick]
) -> defaultdict[int, dict[int | None, tuple[str, bool]]]:
    """Each user's friends who matter here: their name, and if a distant one knows a friend of
    the member."""
    nameable = members_visible_to(user).filter(is_discreet=False)
    my_friends = nameable.filter(pk__in=friend_ids(user))
    cited = {pk for each in evidence for pk in (each.kindred_friend, each.distant_friend) if pk}
    relevant = friend_ids(user).union(User.objects.filter(pk__in=cited).values_list("pk"), all=True)
    theirs = Friendship.objects.filter(
        user__in={each.user for each in evidence}, other__in=relevant
    )
    pairs = list(theirs.order_by("other").values_list("user", "other"))
    distant = {each.distant_friend for each in evidence if each.distant_friend}
    to_my_friends = Friendship.objects.filter(user__in=distant, other__in=my_friends)
    near = set(to_my_friends.values_list("user", flat=True))
    known = nameable.filter(pk__in=spelt_out({friend for _, friend in pairs}))
    people = {
        each.pk: (each.name, each.pk in near) for each in known.only("username", "display_name")
    }
    circles = defaultdict[int, dict[int | None, tuple[str, bool]]](dict)
    for other, friend in pairs:
        if friend in people:
            circles[other][friend] = people[friend]
    return circles
