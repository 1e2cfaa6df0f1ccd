"""Asking for one change to many bookmarks."""

from collections.abc import Iterable, Sequence
from uuid import UUID, uuid4

from django.db.models import F, QuerySet

from bookmarks import writing
from bookmarks.cleaning import checked_tags
from bookmarks.search.matching import Matches
from bookmarks.upkeep import tasks
from bookmarks.upkeep.batches import BATCH, run_at_once
from bookmarks.upkeep.models import Action, Binned, BulkEdit
from common.errors import Conflict, Refused
from people.models import User

MAX_WAITING = 20
BOOKMARK_ACTIONS = [
    action for action in Action if action not in (Action.RENAME_TAGS, Action.RESTORE, Action.PURGE)
]


def unfinished(owner: User) -> QuerySet[BulkEdit]:
    return BulkEdit.objects.filter(owner=owner, done__lt=F("total")).defer("ids")


def start(
    owner: User, action: str, ids: Iterable[int], *, tags: Sequence[str] = (), into: str = ""
) -> BulkEdit:
    """A small edit is done on return, and is not stored. The worker does a large one."""
    ids = list(dict.fromkeys(ids))
    edit = BulkEdit(
        id=uuid4(),
        owner=owner,
        action=action,
        tags=" ".join(tags),
        into=into,
        ids=ids,
        total=len(ids),
    )
    with writing.locked(owner) as library:
        if edit.total <= BATCH:
            run_at_once(library, edit)
        elif unfinished(owner).count() >= MAX_WAITING:
            raise Conflict(f"{MAX_WAITING} large edits are waiting. Let them finish first.")
        else:
            edit.save(force_insert=True)
            tasks.run_edits.enqueue(owner.pk)
    return edit


def ids_of(matches: Matches) -> list[int]:
    # In the search index's own order, in which it is quickest to change.
    return list(matches.bookmarks.order_by("date_added", "pk").values_list("pk", flat=True))


def edit_bookmarks(
    *, owner: User, action: str, ids: Iterable[int], tag_names: Sequence[str] = ()
) -> BulkEdit:
    """Ids that are not the owner's are passed over."""
    tags = checked_tags(tag_names)
    if action in (Action.ADD_TAGS, Action.REMOVE_TAGS) and not tags:
        raise Refused("Name at least one tag.", field="tag_names")
    return start(owner, action, ids, tags=tags)


def edit_bin(
    *, owner: User, action: str, ids: Sequence[int] | None = None, deletion: UUID | None = None
) -> BulkEdit:
    """Restores or purges these ids, or what one deletion took, or else all of the bin."""
    binned = Binned.objects.filter(owner=owner)
    if deletion:
        if unfinished(owner).filter(pk=deletion).exists():
            raise Conflict("That deletion is still going on. Undo it when it has finished.")
        binned = binned.filter(deletion=deletion)
    if ids is None:
        ids = list(binned.order_by("date_added", "pk").values_list("pk", flat=True))
    return start(owner, action, ids)
