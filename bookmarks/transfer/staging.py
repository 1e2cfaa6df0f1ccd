"""An import's first step: read the whole file into batches, before the library is touched."""

from collections import defaultdict
from collections.abc import Iterator
from typing import IO

from django.db import transaction

from bookmarks.core.formats import Entry, FormatError, read_exports
from bookmarks.core.formats.fitting import Incoming, Unfit, fit, merge_repeat
from bookmarks.transfer.models import Batch, Import, ImportState, Outcome
from bookmarks.transfer.rows import RemarkRow, pack, remark, store_remarks, unpack
from common.core.text import storable

# Each commit rewrites most of the indexes by page, but a larger batch holds up other writers.
BATCH_SIZE = 5_000
MAX_ENTRIES = 500_000


def stage(source: Import) -> None:
    """Starts afresh, so it does not matter where an earlier attempt stopped."""
    source.batches.all().only("pk").delete()
    source.remarks.all().delete()
    staging = _Staging(source)
    try:
        with source.path.open("rb") as file:
            staging.read(file)
    except FileNotFoundError:
        staging.fail("The uploaded file is no longer on the server. Send it again.")
    except FormatError as error:
        staging.fail(storable(str(error)))
    source.path.unlink(missing_ok=True)


class _Staging:
    def __init__(self, source: Import) -> None:
        self.source = source
        # Writing through this leaves alone an import that was cancelled meanwhile.
        self.row = Import.objects.filter(pk=source.pk, state=ImportState.READING)
        self.formats: dict[str, None] = {}
        self.position = self.skipped = self.repeated = 0
        self.bookmarks: list[Incoming] = []
        self.remarks: list[RemarkRow] = []
        self.first_positions: dict[int, int] = {}
        # By batch number, then page: all that later entries for that page say.
        self.repeats: defaultdict[int, dict[int, Incoming]] = defaultdict(dict)

    def read(self, file: IO[bytes]) -> None:
        for entry in self._entries(file):
            self.position += 1
            if self.position > MAX_ENTRIES:
                raise FormatError(f"The file has more than {MAX_ENTRIES:,} entries. Split it.")
            self._take(entry)
            if self.position % BATCH_SIZE == 0:
                self._flush()
        self._flush()
        self._merge_repeats()
        if self.first_positions:
            self._finish(ImportState.WRITING)
        else:
            self._finish(ImportState.FAILED, "No links were found in the file.")

    def fail(self, error: str) -> None:
        self.source.batches.all().only("pk").delete()
        self.source.remarks.all().delete()
        self.position = self.skipped = self.repeated = 0
        self._finish(ImportState.FAILED, error)

    def _entries(self, file: IO[bytes]) -> Iterator[Entry]:
        for export in read_exports(file):
            self.formats[export.format] = None
            yield from export.entries

    def _take(self, entry: Entry) -> None:
        position, source = self.position, self.source
        try:
            incoming = fit(
                entry,
                position=position,
                now=source.created_at,
                keep_visibility=source.keep_visibility,
            )
        except Unfit as unfit:
            self.skipped += 1
            self.remarks.append(remark(position, Outcome.SKIPPED, entry, str(unfit)))
            return
        first = self.first_positions.setdefault(incoming.page, position)
        if first == position:
            self.bookmarks.append(incoming)
            if entry.remarks:
                self.remarks.append(remark(position, Outcome.CHANGED, entry, *entry.remarks))
            return
        self.repeated += 1
        earlier = self.repeats[_batch_of(first)].setdefault(incoming.page, incoming)
        if earlier is not incoming:
            entry.remarks += merge_repeat(earlier, incoming)
        reason = f"It is the same link as entry {first:,}, which got its tags and notes."
        self.remarks.append(remark(position, Outcome.MERGED, entry, reason, *entry.remarks))

    def _flush(self) -> None:
        pending = pack(self.bookmarks)
        with transaction.atomic():
            if self.bookmarks:
                number = _batch_of(self.position)
                Batch.objects.create(source=self.source, number=number, pending=pending)
            store_remarks(self.source, self.remarks)
            self.row.update(entries=self.position)
        self.bookmarks, self.remarks = [], []

    def _merge_repeats(self) -> None:
        for number, repeats in self.repeats.items():
            batch = self.source.batches.filter(number=number)
            bookmarks = unpack(batch.get().pending)
            for first in bookmarks:
                if first.page in repeats and (notes := merge_repeat(first, repeats[first.page])):
                    self.remarks.append(remark(first.position, Outcome.CHANGED, first, *notes))
            batch.update(pending=pack(bookmarks))
        store_remarks(self.source, self.remarks)

    def _finish(self, state: ImportState, error: str = "") -> None:
        self.row.update(
            state=state,
            error=error,
            format=", ".join(filter(None, self.formats))[:300],
            entries=self.position,
            skipped=self.skipped,
            repeated=self.repeated,
        )


def _batch_of(position: int) -> int:
    return (position - 1) // BATCH_SIZE
