import time
from contextlib import suppress
from datetime import timedelta

from django.db.models import CharField
from django.db.models.functions import Cast

from bookmarks.transfer.batches import undo_next, write_next
from bookmarks.transfer.models import BUSY_STATES, Import, ImportState, uploads_folder
from bookmarks.transfer.staging import stage
from common.jobs import AT_ONCE, job

TURN_SECONDS = 3
# Longer than any upload takes between reaching the disk and getting its row.
ORPHAN_SECONDS = 3_600

_STEPS = {
    ImportState.READING.value: stage,
    ImportState.WRITING.value: write_next,
    ImportState.UNDOING.value: undo_next,
}


@job(lane="import")
def advance(key: str) -> timedelta | None:
    turn_ends = time.monotonic() + TURN_SECONDS
    busy = Import.objects.filter(pk=int(key), state__in=BUSY_STATES).select_related("owner")
    while source := busy.first():
        _STEPS[source.state](source)
        if time.monotonic() > turn_ends:
            return AT_ONCE
    return None


@job(every=timedelta(minutes=10))
def tidy(key: str) -> None:
    """Ends the imports that workers have given up on, and deletes files that none will read."""
    given_up = advance.rows().filter(due_at=None, leased_until=None, failures__gt=0)
    busy = Import.objects.filter(state__in=BUSY_STATES).annotate(key=Cast("pk", CharField()))
    busy.filter(key__in=given_up.values("key")).update(
        state=ImportState.FAILED,
        error="The server failed again and again on this file. Tell its operator.",
    )
    needed = {source.path for source in Import.objects.filter(state=ImportState.READING)}
    for path in set(uploads_folder().glob("*")) - needed:
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - ORPHAN_SECONDS:
                path.unlink()
