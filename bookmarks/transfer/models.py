from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from people.models import User


def uploads_folder() -> Path:
    return Path(settings.MEDIA_ROOT) / "imports"


class ImportState(models.TextChoices):
    READING = "reading"
    WRITING = "writing", "Importing"
    DONE = "done"
    FAILED = "failed"
    UNDOING = "undoing"
    UNDONE = "undone"


BUSY_STATES = (ImportState.READING, ImportState.WRITING, ImportState.UNDOING)


class Import(models.Model):
    """One file's way into a library. Once done, its five counts add up to `entries`."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="imports")
    file_name = models.CharField(max_length=200)
    upload = models.UUIDField(default=uuid4, editable=False)
    keep_visibility = models.BooleanField(default=False)
    state = models.CharField(max_length=8, choices=ImportState, default=ImportState.READING)
    format = models.CharField(max_length=300, blank=True)
    error = models.TextField(blank=True)
    entries = models.IntegerField(default=0)
    added = models.IntegerField(default=0, help_text="New bookmarks.")
    updated = models.IntegerField(default=0, help_text="Saved bookmarks that gained something.")
    unchanged = models.IntegerField(default=0, help_text="Saved bookmarks that had it all.")
    repeated = models.IntegerField(default=0, help_text="Entries merged into an earlier entry.")
    skipped = models.IntegerField(default=0, help_text="Entries that are not links.")
    undone = models.IntegerField(default=0, help_text="Bookmarks that undoing has dealt with.")
    kept = models.IntegerField(default=0, help_text="Of those, left alone as edited since.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Import {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("import_report", args=[self.pk])

    @property
    def path(self) -> Path:
        """Where the file waits until it has been read."""
        return uploads_folder() / self.upload.hex

    @property
    def is_busy(self) -> bool:
        return self.state in BUSY_STATES

    @property
    def can_undo(self) -> bool:
        if self.state in (ImportState.READING, ImportState.WRITING):
            return True
        finished = self.state in (ImportState.DONE, ImportState.FAILED)
        return finished and self.added + self.updated > self.undone

    @property
    def percent(self) -> int | None:
        """None while the file is being read, as its length in entries is not yet known."""
        if self.state == ImportState.READING:
            return None
        if self.state == ImportState.UNDOING:
            return 100 * self.undone // max(self.added + self.updated, 1)
        handled = self.added + self.updated + self.unchanged + self.repeated + self.skipped
        return 100 * handled // max(self.entries, 1)


class Batch(models.Model):
    """One transaction's worth of an import: first what to write, then how to take it back."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="batches", db_index=False)
    number = models.IntegerField()
    written_at = models.DateTimeField(null=True, blank=True)
    added_ids = models.JSONField(default=list)
    earlier_values = models.JSONField(default=dict, help_text="By id, of the bookmarks it changed.")
    pending = models.BinaryField(editable=False)

    class Meta:
        verbose_name_plural = "batches"
        constraints = [
            models.UniqueConstraint(fields=["source", "number"], name="one_batch_a_number")
        ]

    def __str__(self) -> str:
        return f"Batch {self.number} of import {self.source_id}"


class Outcome(models.TextChoices):
    SKIPPED = "skipped"
    CHANGED = "changed"
    MERGED = "merged"


class Remark(models.Model):
    """One line of an import's report."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="remarks", db_index=False)
    position = models.IntegerField(help_text="The entry's place in the file, from one.")
    outcome = models.CharField(max_length=7, choices=Outcome)
    url = models.TextField(blank=True)
    title = models.TextField(blank=True)
    reason = models.TextField()

    class Meta:
        # For the report, which lists them in file order.
        indexes = [models.Index(fields=["source", "position", "id"], name="remark_in_order")]

    def __str__(self) -> str:
        return f"Entry {self.position} of import {self.source_id}"
