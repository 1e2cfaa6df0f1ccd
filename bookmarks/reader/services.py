"""What a member asks of the fetcher."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from bookmarks import writing
from bookmarks.models import Bookmark
from bookmarks.reader import queue
from bookmarks.reader.core.verdicts import State
from bookmarks.reader.models import Consent, LinkCheck
from bookmarks.reader.tasks import admit_links, visit_links
from common.errors import Refused
from common.jobs import AT_ONCE
from common.limits import spend
from people.models import User

# Any delay leaves the job to the sweep, which spares a save the call to the broker.
AT_NEXT_SWEEP = timedelta(milliseconds=1)


def fetch_soon(bookmark: Bookmark, *, fills_in: bool = True) -> None:
    """For an address that its owner has just saved. Call it in the save's transaction."""
    if settings.FETCH_PAGES:
        link = bookmark.pk, bookmark.owner_id, bookmark.url
        queue.join([link], is_requested=True, fills_in=fills_in)
        visit_links.enqueue(delay=AT_ONCE if fills_in and not bookmark.title else AT_NEXT_SWEEP)


def fetch_again(*, owner: User, pk: int) -> None:
    """One visit whatever the owner's standing consent, which replaces the stored text."""
    with writing.locked(owner):
        bookmark = get_object_or_404(Bookmark, owner=owner, pk=pk)
        if not settings.FETCH_PAGES:
            raise Refused("This site's operator has turned page fetching off.")
        if not bookmark.host:
            raise Refused("Only web pages can be fetched.")
        spend("page fetches", owner.pk, "300/hour")
        queue.join([(bookmark.pk, owner.pk, bookmark.url)])
        check = LinkCheck.objects.filter(pk=pk)
        # Misses in quick succession must not add up to a dead link.
        check.exclude(state=State.DEAD).update(state=State.WAITING, misses=0, moved_to="")
        check.update(is_requested=True, wants_text=True, retries=0, due_at=timezone.now())
        visit_links.enqueue()


def trust_link(*, owner: User, pk: int) -> None:
    """For a link that works for its owner, such as one behind a login. Its checks end."""
    with writing.locked(owner) as library:
        bookmark = get_object_or_404(Bookmark, owner=owner, pk=pk)
        queue.join([(bookmark.pk, owner.pk, bookmark.url)])
        LinkCheck.objects.filter(pk=pk).update(
            state=State.TRUSTED, due_at=None, is_requested=False, moved_to=""
        )
        bookmark.is_dead = False
        writing.update(library, [bookmark])


@transaction.atomic
def set_consent(*, owner: User, **choices: bool) -> Consent:
    consent = Consent.objects.update_or_create(owner=owner, defaults=choices)[0]
    admit_links.enqueue(owner.pk)
    return consent
