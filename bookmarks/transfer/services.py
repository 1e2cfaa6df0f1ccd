"""Starting and undoing an import. The worker does the rest."""

import os
from typing import IO

from django.db import transaction
from django.shortcuts import get_object_or_404

from bookmarks.core.formats.reading import MAX_BYTES, TOO_LARGE
from bookmarks.transfer.models import BUSY_STATES, Import, ImportState
from bookmarks.transfer.tasks import advance
from common import limits
from common.core.text import one_line
from common.errors import Conflict, TooLarge
from people.models import User

UPLOAD_RATE = "120/hour"
MAX_WAITING = 20
_CHUNK_BYTES = 2**20


def upload_import(*, owner: User, file: IO[bytes], name: str, keep_visibility: bool) -> Import:
    """As `start_import`, within the limits that keep one member from filling the disk."""
    limits.spend("imports", owner.pk, UPLOAD_RATE)
    if owner.imports.filter(state__in=BUSY_STATES).count() >= MAX_WAITING:
        raise Conflict(f"{MAX_WAITING} of your imports are still waiting. Let them finish first.")
    return start_import(owner=owner, file=file, name=name, keep_visibility=keep_visibility)


def start_import(*, owner: User, file: IO[bytes], name: str, keep_visibility: bool) -> Import:
    source = Import(owner=owner, file_name=one_line(name)[-200:], keep_visibility=keep_visibility)
    try:
        _keep_copy(file, source)
        with transaction.atomic():
            source.save()
            advance.enqueue(source.pk)
    except Exception:
        source.path.unlink(missing_ok=True)
        raise
    return source


def undo_import(*, owner: User, pk: int) -> Import:
    """Also cancels an import that is still running. Repeating it is harmless."""
    with transaction.atomic():
        source = get_object_or_404(
            Import.objects.select_for_update(no_key=True), owner=owner, pk=pk
        )
        if source.can_undo:
            source.state, source.error = ImportState.UNDOING, ""
            source.save(update_fields=["state", "error"])
            advance.enqueue(source.pk)
    return source


def _keep_copy(file: IO[bytes], source: Import) -> None:
    source.path.parent.mkdir(parents=True, exist_ok=True)
    with source.path.open("wb") as copy:
        while chunk := file.read(_CHUNK_BYTES):
            copy.write(chunk)
            if copy.tell() > MAX_BYTES:
                raise TooLarge(TOO_LARGE, field="file")
        copy.flush()
        os.fsync(copy.fileno())
