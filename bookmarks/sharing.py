"""Passing bookmarks between members."""

from datetime import datetime

from django.db import transaction
from django.db.models import Count
from django.shortcuts import get_object_or_404
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.text import Truncator

from bookmarks.models import MAX_MESSAGE_LENGTH, Bookmark, SentLink
from bookmarks.search.matching import Matches, Scope
from bookmarks.selectors import saved_bookmark
from bookmarks.services import save_bookmark
from common import limits
from common.core.text import one_line
from common.errors import Refused
from people.models import User
from people.notifications import notify
from people.relationships import friend_ids


def save_to_mine(*, user: User, pk: int) -> Bookmark:
    """Copies what the user may see of someone's bookmark, unless they already have the page."""
    theirs = get_object_or_404(Bookmark.objects.visible_to(user), pk=pk)
    if mine := saved_bookmark(user, theirs.url):
        return mine
    # What was shared with friends only must not become public by one click.
    visibility = user.default_visibility if theirs.visibility == "public" else "private"
    return save_bookmark(
        owner=user,
        url=theirs.url,
        title=theirs.title,
        description=theirs.description,
        tag_names=theirs.tags_for(user),
        visibility=visibility,
    )


def send_bookmark(*, sender: User, pk: int, username: str, message: str = "") -> User:
    """The friend gets the address, title and message, and no access to the bookmark itself."""
    bookmark = get_object_or_404(Bookmark.objects.visible_to(sender), pk=pk)
    friends = User.objects.filter(pk__in=friend_ids(sender), is_active=True)
    if not (friend := friends.filter(username=username).first()):
        raise Refused("Bookmarks can be sent only to your friends.", field="to")
    if len(message := one_line(message)) > MAX_MESSAGE_LENGTH:
        raise Refused(f"A message can have {MAX_MESSAGE_LENGTH} characters.", field="message")
    limits.spend("bookmarks sent", sender.pk, "100/day")
    with transaction.atomic():
        sent, _ = SentLink.objects.update_or_create(
            sender=sender,
            recipient=friend,
            page=bookmark.page,
            defaults={"url": bookmark.url, "title": bookmark.title, "message": message},
        )
        text = f"{sender.name} sent you “{Truncator(str(bookmark)).chars(100)}”"
        path = reverse("link", args=[bookmark.page])
        notify([friend.pk], kind="bookmark", key=sent.pk, text=text, path=path, actor=sender)
    return friend


def send_digest(*, user: User, since: datetime, until: datetime) -> None:
    network = Matches(user, scope=Scope.FRIENDS).bookmarks
    new = network.filter(date_added__gte=since, date_added__lt=until)
    savers = list(new.values_list("owner").annotate(saved=Count("*")).order_by("-saved", "owner"))
    if not savers:
        return
    who, total = User.objects.get(pk=savers[0][0]).name, sum(saved for _, saved in savers)
    if len(savers) > 1:
        who += f" and {len(savers) - 1} other{pluralize(len(savers) - 1)}"
    text = f"{who} saved {total:,} new bookmark{pluralize(total)}"
    notify([user.pk], kind="digest", key=since.date(), text=text, path=reverse("feed"))
