from django.shortcuts import get_object_or_404

from bookmarks import writing
from bookmarks.models import Bookmark
from bookmarks.reader.models import LinkCheck
from bookmarks.services import edit_bookmark
from common.errors import Refused
from people.models import User


def follow_move(*, owner: User, pk: int) -> Bookmark:
    """Takes the address that the page has moved to."""
    with writing.locked(owner):
        check = get_object_or_404(LinkCheck, owner=owner, pk=pk)
        if not check.moved_to:
            raise Refused("No new address is known for this link.")
        return edit_bookmark(owner=owner, pk=pk, url=check.moved_to)
