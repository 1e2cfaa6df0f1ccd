"""People for a member."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from bookmarks.core.tags import shareable
from bookmarks.models import Bookmark
from people.facebook.selectors import facebook_friend_ids
from people.models import User
from people.relationships import members_visible_to, with_standing
from people.visibility import Visibility
from recommender.core.picks import FriendPick
from recommender.core.reasons import friend_reason
from recommender.feedback import dismissed
from recommender.models import Kind
from recommender.selectors.stored import stored_picks, taste_of
from recommender.selectors.ties import ties_to
from recommender.selectors.topics import heaviest_pages

PAGES_PER_TOPIC = 10
MOST_SAVES_READ = 1000
MOST_TOPIC_PEOPLE = 30


@dataclass(frozen=True)
class FriendSuggestion:
    member: User
    score: float
    reason: str


def friend_suggestions(user: User, limit: int) -> list[FriendSuggestion]:
    """Facebook friends first, then the rebuild's list, then people on the chosen topics."""
    topics = taste_of(user).topic_names
    stored = [FriendPick(*pick) for pick in stored_picks(user, "friends")]
    on_facebook = set(facebook_friend_ids(user))
    picks = {pk: FriendPick(pk, 1.0, [], []) for pk in sorted(on_facebook)}
    picks |= {
        each.user: each._replace(score=1.0) if each.user in picks else each for each in stored
    }
    if len(stored) < limit:
        picks |= {each.user: each for each in _on_topics(topics) if each.user not in picks}
    open_to = members_visible_to(user).filter(is_discreet=False).exclude(pk=user.pk)
    members = (
        with_standing(open_to, user)
        .filter(Q(is_friend=False, is_followed=False, is_asked=False))
        .in_bulk(picks.keys() - set(map(int, dismissed(user, Kind.FRIEND))))
    )
    ties = ties_to(user, [pick for pick in picks.values() if pick.user in members], topics)
    suggestions = (
        FriendSuggestion(
            members[pk],
            picks[pk].score,
            friend_reason(each._replace(is_on_facebook=pk in on_facebook)),
        )
        for pk, each in ties.items()
    )
    return [suggestion for suggestion in suggestions if suggestion.reason][:limit]


def _on_topics(topics: Sequence[str]) -> list[FriendPick]:
    """What a newcomer sees until the worker has had a look: who saved the topics' best pages."""
    if not (pages := heaviest_pages(topics, PAGES_PER_TOPIC)):
        return []
    saves = Bookmark.objects.filter(page__in=pages, visibility=Visibility.PUBLIC)
    uses = defaultdict[int, list[str]](list)
    for owner, tags in saves.order_by("page", "owner").values_list("owner", "tags")[
        :MOST_SAVES_READ
    ]:
        uses[owner] += [tag for tag in shareable(tags.split()) if tag in topics]
    keenest = sorted(uses, key=lambda owner: (-len(uses[owner]), owner))[:MOST_TOPIC_PEOPLE]
    return [FriendPick(owner, 0.0, [], sorted(set(uses[owner]))[:3]) for owner in keenest]
