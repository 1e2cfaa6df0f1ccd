"""Tells members who ask for it when somebody saves a page much like one of theirs."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from people.models import Notification, User
from people.notifications import notify
from recommender.core.community import Community
from recommender.core.picks import PagePick
from recommender.models import Generation, Suggestions
from recommender.selectors.pages import explained

KIND = "similar_page"
MUCH_ALIKE = 0.55
MOST_A_DAY = 5
NEWS_FOR = timedelta(days=3)


def tell_of_similar_pages(
    generation: Generation, public: Community, own: Community, user_ids: Sequence[int]
) -> None:
    asking = Suggestions.objects.filter(
        generation=generation, user__in=user_ids, user__taste__notices_since__isnull=False
    )
    for row in asking.select_related("user__taste").defer("friends"):
        picks = [PagePick(*pick) for pick in row.pages]
        since = max(row.user.taste.notices_since or timezone.now(), timezone.now() - NEWS_FOR)
        _tell(row.user, [pick for pick in picks if pick.likeness >= MUCH_ALIKE], since)


def _tell(user: User, picks: list[PagePick], since: datetime) -> None:
    told = Notification.objects.filter(user=user, kind=KIND)
    for suggestion in explained(user, picks):
        theirs, mine = suggestion.bookmark, suggestion.like
        if not mine or theirs.date_added < since or theirs.owner.is_discreet:
            continue
        if told.filter(created_at__gte=timezone.now() - timedelta(days=1)).count() >= MOST_A_DAY:
            return
        # The text outlives the bookmark's visibility, so it quotes only the member's own title.
        text = (
            f"{theirs.owner.name} saved a page much like your “{Truncator(str(mine)).chars(80)}”."
        )
        path = reverse("link", args=[theirs.page])
        notify([user.pk], kind=KIND, key=theirs.page, text=text, path=path, actor=theirs.owner)
