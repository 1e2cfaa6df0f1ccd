from django.db import models
from django.utils.http import urlencode

from bookmarks.core.query import tag_query
from bookmarks.search.matching import Scope
from people.models import User
from people.visibility import Visibility


class Binned(models.Model):
    """A deleted bookmark, under the id that it had. No other query needs to know of the bin."""

    id = models.BigIntegerField(primary_key=True)
    owner = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    deletion = models.UUIDField(help_text="Shared by what was deleted together, for undo.")
    deleted_at = models.DateTimeField(db_index=True)
    visibility = models.CharField(max_length=7, choices=Visibility)
    unread = models.BooleanField()
    is_archived = models.BooleanField()
    may_fetch = models.BooleanField()
    is_dead = models.BooleanField()
    date_added = models.DateTimeField()
    date_modified = models.DateTimeField()
    tags = models.TextField(blank=True)
    url = models.TextField()
    title = models.TextField(blank=True)
    description = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    attached = models.JSONField(help_text="Page text and link check.")

    class Meta:
        verbose_name = "binned bookmark"
        # For the bin's page.
        indexes = [models.Index(fields=["owner", "deleted_at", "id"], name="binned_latest")]

    def __str__(self) -> str:
        return self.title or self.url

    @property
    def tag_names(self) -> list[str]:
        return self.tags.split()


class Action(models.TextChoices):
    ADD_TAGS = "add_tags", "Add tags"
    REMOVE_TAGS = "remove_tags", "Remove tags"
    READ = "read", "Mark as read"
    UNREAD = "unread", "Mark as unread"
    ARCHIVE = "archive"
    UNARCHIVE = "unarchive"
    PRIVATE = "private", "Make private"
    FRIENDS = "friends", "Share with friends"
    PUBLIC = "public", "Make public"
    APPLY_RULES = "apply_rules", "Apply my rules"
    DELETE = "delete", "Move to the bin"
    RENAME_TAGS = "rename_tags", "Rename tags"
    RESTORE = "restore", "Restore from the bin"
    PURGE = "purge", "Delete for good"


class BulkEdit(models.Model):
    """One change to many bookmarks. `done` moves in the transaction of each batch."""

    id = models.UUIDField(primary_key=True)
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    action = models.CharField(max_length=11, choices=Action)
    tags = models.TextField(blank=True)
    into = models.TextField(blank=True, help_text="The new name, when tags are renamed.")
    ids = models.JSONField(help_text="Fixed at the start, so later saves are left alone.")
    total = models.IntegerField()
    done = models.IntegerField(default=0)
    changed = models.IntegerField(default=0)
    skipped = models.IntegerField(default=0, help_text="Left alone, as they would pass a limit.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.get_action_display()

    @property
    def is_finished(self) -> bool:
        return self.done >= self.total


class Rule(models.Model):
    owner = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    pattern = models.CharField(max_length=500)
    host = models.CharField(max_length=500, editable=False)
    tags = models.TextField()

    class Meta:
        ordering = ["host", "pattern"]
        constraints = [
            # Its start also finds the rules for an address, at each save.
            models.UniqueConstraint(fields=["owner", "host", "pattern"], name="one_rule_a_pattern")
        ]

    def __str__(self) -> str:
        return self.pattern

    @property
    def tag_names(self) -> list[str]:
        return self.tags.split()


class Switch(models.TextChoices):
    OFF = "off"
    YES = "yes"
    NO = "no"


class SavedSearch(models.Model):
    """Its fields are those of a bundle in linkding's API, and a scope."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="saved_searches")
    name = models.CharField(max_length=256)
    search = models.TextField(blank=True, max_length=8192)
    scope = models.CharField(max_length=8, choices=Scope, default=Scope.MINE)
    any_tags = models.TextField(max_length=1024, blank=True)
    all_tags = models.TextField(max_length=1024, blank=True)
    excluded_tags = models.TextField(max_length=1024, blank=True)
    filter_unread = models.CharField(max_length=3, choices=Switch, default=Switch.OFF)
    filter_shared = models.CharField(max_length=3, choices=Switch, default=Switch.OFF)
    order = models.IntegerField(default=0)
    date_created = models.DateTimeField(auto_now_add=True)
    date_modified = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["order", "pk"]
        verbose_name_plural = "saved searches"

    def __str__(self) -> str:
        return self.name

    @property
    def query(self) -> str:
        """All of it, in the search language."""
        parts = [tag_query(tag) for tag in self.all_tags.split()]
        if self.any_tags:
            parts.append(f"({' or '.join(map(tag_query, self.any_tags.split()))})")
        parts += [f"-{tag_query(tag)}" for tag in self.excluded_tags.split()]
        for flag, switch in (("!unread", self.filter_unread), ("!public", self.filter_shared)):
            if switch != Switch.OFF:
                parts.append(flag if switch == Switch.YES else f"-{flag}")
        return (
            " ".join([f"({self.search})", *parts] if self.search and parts else parts)
            or self.search
        )

    @property
    def parameters(self) -> str:
        return urlencode({"q": self.query, "scope": self.scope})
