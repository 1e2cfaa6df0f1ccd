"""Carrying out a bulk edit, one short transaction at a time."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from django.db.models import F
from django.utils import timezone

from bookmarks import writing
from bookmarks.clicks import move_clicks
from bookmarks.core.tags import MAX_TAG_LENGTH, MAX_TAGS
from bookmarks.models import Bookmark, Library
from bookmarks.upkeep import bin
from bookmarks.upkeep.core.renaming import renamed, renamed_tags
from bookmarks.upkeep.models import Action, Binned, BulkEdit, Rule
from bookmarks.upkeep.rules import Rulebook
from people.visibility import Visibility

BATCH = 300
PROGRESS = ["done", "changed", "skipped"]

_SETTINGS: dict[str, tuple[str, object]] = {
    Action.READ: ("unread", False),
    Action.UNREAD: ("unread", True),
    Action.ARCHIVE: ("is_archived", True),
    Action.UNARCHIVE: ("is_archived", False),
    **{visibility: ("visibility", visibility) for visibility in Visibility.values},
}


def overrule_waiting(owner_id: int, ids: Collection[int], fields: Collection[str]) -> None:
    """What a member sets now must not be set back by a large edit that they asked for earlier."""
    actions = [action for action, (name, _) in _SETTINGS.items() if name in fields]
    for edit in BulkEdit.objects.filter(owner=owner_id, action__in=actions, done__lt=F("total")):
        edit.ids[edit.done :] = [pk for pk in edit.ids[edit.done :] if pk not in ids]
        edit.total = len(edit.ids)
        edit.save(update_fields=["ids", "total"])


def run_at_once(library: Library, edit: BulkEdit) -> None:
    if edit.action in _SETTINGS:
        overrule_waiting(library.pk, set(edit.ids), [_SETTINGS[edit.action][0]])
    run_batch(library, edit)


def run_batch(library: Library, edit: BulkEdit) -> None:
    """Moves the edit's counts on. The caller stores them in the same transaction."""
    ids = edit.ids[edit.done : edit.done + BATCH]
    skipped = 0
    if edit.action == Action.DELETE:
        changed = bin.throw_away(library, ids, edit.pk)
    elif edit.action == Action.RESTORE:
        changed, skipped = bin.take_out(library, ids)
    elif edit.action == Action.PURGE:
        changed = Binned.objects.filter(owner=library.pk, pk__in=ids).delete()[0]
    else:
        changed, skipped = _change(library, ids, edit)
    edit.done += len(ids)
    edit.changed += changed
    edit.skipped += skipped


def _change(library: Library, ids: Sequence[int], edit: BulkEdit) -> tuple[int, int]:
    name, value_for = _new_values(edit)
    changed, skipped, now = [], 0, timezone.now()
    old_cells: list[tuple[int, str]] = []
    for bookmark in Bookmark.objects.filter(pk__in=ids):
        value = value_for(bookmark)
        if bookmark.owner_id != library.pk or value == getattr(bookmark, name):
            continue
        if name == "tag_names" and not _fits(value):
            skipped += 1
            continue
        if edit.action == Action.RENAME_TAGS:
            old_cells += [(bookmark.page, tag) for tag in bookmark.tag_names]
        setattr(bookmark, name, value)
        bookmark.date_modified = now
        changed.append(bookmark)
    if changed:
        writing.update(library, changed)
    if old_cells:
        new_names = dict.fromkeys(edit.tags.split(), edit.into)
        move_clicks(library.pk, {(page, tag): renamed(tag, new_names) for page, tag in old_cells})
    return len(changed), skipped


def _fits(tags: list[str]) -> bool:
    return len(tags) <= MAX_TAGS and all(len(tag) <= MAX_TAG_LENGTH for tag in tags)


def _new_values(edit: BulkEdit) -> tuple[str, Callable[[Bookmark], Any]]:
    """The attribute that changes, and its new value for a bookmark."""
    if edit.action in _SETTINGS:
        name, value = _SETTINGS[edit.action]
        return name, lambda bookmark: value
    tags = dict.fromkeys(edit.tags.split(), edit.into)
    if edit.action == Action.RENAME_TAGS:
        return "tag_names", lambda bookmark: renamed_tags(bookmark.tag_names, tags)
    if edit.action == Action.REMOVE_TAGS:
        return "tag_names", lambda bookmark: [tag for tag in bookmark.tag_names if tag not in tags]
    is_by_rule = edit.action == Action.APPLY_RULES
    rulebook = Rulebook(Rule.objects.filter(owner=edit.owner_id) if is_by_rule else [])

    def with_more(bookmark: Bookmark) -> list[str]:
        more = rulebook.tags_for(bookmark.url) if is_by_rule else tags
        return list(dict.fromkeys([*bookmark.tag_names, *more]))

    return "tag_names", with_more
