from django.db import models
from django.db.models import Q

from bookmarks.core.urls import wayback_url
from bookmarks.models import Bookmark
from bookmarks.reader.core.verdicts import State
from people.models import User

STATES = {
    State.WAITING.value: "Not fetched yet",
    State.ALIVE.value: "Working",
    State.MOVED.value: "Moved",
    State.MISSING.value: "Missing at the last check",
    State.DEAD.value: "Dead",
    State.UNKNOWN.value: "Unknown: the site would not say",
    State.SKIPPED.value: "Not a public web address",
    State.TRUSTED.value: "Marked as working",
}


class Consent(models.Model):
    """Opening a link can have effects, so these wait for the owner's word."""

    owner = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="consent")
    fetches_imports = models.BooleanField(
        "fetch the links that I import",
        default=False,
        help_text="Those already here, and later imports too.",
    )
    rechecks_private = models.BooleanField(
        "check my private links for dead ones",
        default=False,
        help_text="Each is opened about once a month, as shared links are.",
    )

    def __str__(self) -> str:
        return f"Consent of {self.owner}"


class LinkCheck(models.Model):
    """A bookmark's place in the fetch queue, and what the last visit found."""

    bookmark = models.OneToOneField(
        Bookmark, models.CASCADE, primary_key=True, related_name="link_check"
    )
    owner = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    host = models.CharField(max_length=253, blank=True)
    due_at = models.DateTimeField(null=True, help_text="Empty while no visit is allowed.")
    is_requested = models.BooleanField(default=False, help_text="Just saved, or asked for.")
    wants_text = models.BooleanField(default=True)
    fills_in = models.BooleanField(default=True, help_text="A missing title and description.")
    state = models.CharField(max_length=7, choices=STATES, default=State.WAITING.value)
    misses = models.SmallIntegerField(default=0)
    retries = models.SmallIntegerField(default=0)
    checked_at = models.DateTimeField(null=True)
    answer = models.CharField(max_length=20, blank=True)
    moved_to = models.TextField(blank=True)

    class Meta:
        indexes = [
            # For the queue.
            models.Index(fields=["is_requested", "due_at", "host"], name="check_due"),
            # For hosts that are resting, and hosts that answered lately.
            models.Index(
                fields=["checked_at"], condition=Q(checked_at__isnull=False), name="check_latest"
            ),
            # For a member's counts, and their dead and moved links.
            models.Index(fields=["owner", "state"], name="check_state"),
            # For the admin's search.
            models.Index(fields=["host"], name="check_host"),
        ]

    def __str__(self) -> str:
        return f"Check of bookmark {self.pk}"

    @property
    def is_gone(self) -> bool:
        return self.state in (State.MISSING, State.DEAD)

    @property
    def wayback_url(self) -> str:
        """The copy from the time when the link was saved."""
        bookmark = self.bookmark
        return wayback_url(bookmark.url, bookmark.date_added) if bookmark.host else ""
