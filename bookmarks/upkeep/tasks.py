import time
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from bookmarks import writing
from bookmarks.upkeep.batches import BATCH, PROGRESS, run_batch
from bookmarks.upkeep.bin import KEPT_FOR
from bookmarks.upkeep.models import Binned, BulkEdit
from common.jobs import AT_ONCE, job

TURN_SECONDS = 3
# SQLite's waiting writers poll, so they need a gap to get in.
GAP_SECONDS = 0.02


@job(lane="import")
def run_edits(owner_id: str) -> timedelta | None:
    """A member's large edits, in the order that they were asked for."""
    waiting = BulkEdit.objects.filter(owner=int(owner_id), done__lt=F("total"))
    if not (edit := waiting.order_by("created_at").first()):
        return None
    turn_ends = time.monotonic() + TURN_SECONDS
    while not edit.is_finished and time.monotonic() < turn_ends:
        with writing.locked(edit.owner) as library:
            total = edit.total
            edit.refresh_from_db(fields=[*PROGRESS, "total"])
            if edit.total != total:
                edit.refresh_from_db(fields=["ids"])
            run_batch(library, edit)
            edit.save(update_fields=PROGRESS)
        time.sleep(GAP_SECONDS)
    return AT_ONCE


@job(every=timedelta(hours=1))
def clear_out(key: str) -> timedelta | None:
    now = timezone.now()
    BulkEdit.objects.filter(done=F("total"), created_at__lt=now - timedelta(days=1)).delete()
    expired = Binned.objects.filter(deleted_at__lt=now - KEPT_FOR).values_list("pk", flat=True)
    removed, _ = Binned.objects.filter(pk__in=list(expired[:BATCH])).delete()
    return AT_ONCE if removed else None
