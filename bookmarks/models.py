"""Only `bookmarks.writing` and `bookmarks.clicks` write these tables: they keep them in step."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from bookmarks.core.tags import MAX_TAG_LENGTH, shareable
from bookmarks.core.urls import host_of
from bookmarks.search.schema import TermsField
from people.models import User, Viewer
from people.visibility import Visibility, VisibleQuerySet

# What one account's clicks can add to a shared cell. Further ones count for that account alone.
MAX_SHARED_CLICKS = 2
MAX_MESSAGE_LENGTH = 300


class Library(models.Model):
    """A member's totals. Writers lock this row, so one library changes one step at a time."""

    owner = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="library")
    size = models.IntegerField(default=0)
    archived = models.IntegerField(default=0)
    unread = models.IntegerField("unread and not archived", default=0)
    public = models.IntegerField(default=0)
    # Both move with every write, deletions included, so that the recommender can follow.
    revision = models.BigIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name_plural = "libraries"

    def __str__(self) -> str:
        return f"Library of {self.owner}"

    @property
    def active(self) -> int:
        return self.size - self.archived


class BookmarkManager(models.Manager["Bookmark"]):
    def get_queryset(self) -> VisibleQuerySet["Bookmark"]:
        return VisibleQuerySet(self.model, using=self._db).defer("terms")

    def visible_to(self, viewer: Viewer) -> VisibleQuerySet["Bookmark"]:
        return self.get_queryset().visible_to(viewer)


class Bookmark(models.Model):
    owner = models.ForeignKey(User, models.CASCADE, related_name="bookmarks", db_index=False)
    page = models.BigIntegerField(help_text="The hash of the address's key.")
    visibility = models.CharField(max_length=7, choices=Visibility)
    unread = models.BooleanField(default=False)
    is_archived = models.BooleanField(default=False)
    # False until the owner of an imported link agrees: opening a link can have effects.
    may_fetch = models.BooleanField(default=True)
    is_dead = models.BooleanField(default=False)
    revision = models.BigIntegerField(default=0)
    date_added = models.DateTimeField(default=timezone.now)
    date_modified = models.DateTimeField(default=timezone.now)
    tags = models.TextField(blank=True, help_text="Names, separated by spaces.")
    url = models.TextField()
    title = models.TextField(blank=True)
    description = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    terms = TermsField(editable=False)

    objects = BookmarkManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "page"], name="one_bookmark_a_page")
        ]
        indexes = [
            # For a member's own lists.
            models.Index(
                fields=["owner", "is_archived", "date_added", "id"], name="bookmark_shelf"
            ),
            # For the lists that others see, and the feed.
            models.Index(
                fields=["owner", "date_added", "id", "visibility"],
                condition=~Q(visibility="private"),
                name="bookmark_shared_by",
            ),
            # For the site's recent and popular pages.
            models.Index(
                fields=["date_added", "id"],
                condition=Q(visibility="public"),
                name="bookmark_public",
            ),
            # For a link's page, and its count of savers.
            models.Index(fields=["page", "-visibility", "owner"], name="bookmark_page"),
            # For `!unread`, `!untagged` and `!dead`, which would otherwise read a whole library.
            *(
                models.Index(
                    fields=["owner", "is_archived", "date_added", "id"],
                    condition=condition,
                    name=f"bookmark_{name}",
                )
                for name, condition in (
                    ("unread", Q(unread=True)),
                    ("untagged", Q(tags="")),
                    ("dead", Q(is_dead=True)),
                )
            ),
            # For tag suggestions, which read what changed since they last looked.
            models.Index(fields=["owner", "revision"], name="bookmark_revision"),
        ]

    def __str__(self) -> str:
        return self.title or self.url

    def take_down(self) -> None:
        """A moderator's removal."""
        from bookmarks.services import edit_bookmark

        edit_bookmark(owner=self.owner, pk=self.pk, visibility=Visibility.PRIVATE)

    @property
    def tag_names(self) -> list[str]:
        return self.tags.split()

    @tag_names.setter
    def tag_names(self, names: list[str]) -> None:
        self.tags = " ".join(names)

    def tags_for(self, viewer: Viewer) -> list[str]:
        return self.tag_names if self.owner_id == viewer.pk else shareable(self.tag_names)

    @property
    def host(self) -> str:
        return host_of(self.url)


class PageText(models.Model):
    bookmark = models.OneToOneField(
        Bookmark, models.CASCADE, primary_key=True, related_name="page_text"
    )
    text = models.TextField()
    fetched_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Text of bookmark {self.pk}"


class Tag(models.Model):
    """A word in one member's vocabulary."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="tags", db_index=False)
    name = models.CharField(max_length=MAX_TAG_LENGTH)
    count = models.IntegerField(default=0)
    public_count = models.IntegerField(default=0)
    date_added = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_tag_a_name")]
        indexes = [
            # For the most used tags, beside every list.
            models.Index(fields=["owner", "-count", "name"], name="tag_most_used"),
            # For the same, as others see them.
            models.Index(
                fields=["owner", "-public_count", "name"],
                condition=Q(public_count__gt=0),
                name="tag_most_public",
            ),
            # For the admin's search.
            models.Index(fields=["name"], name="tag_name"),
        ]

    def __str__(self) -> str:
        return self.name


class Cell(models.Model):
    """One cell of RATC's shared matrix W: public assignments of a tag to a page, plus clicks."""

    tag = models.CharField(max_length=MAX_TAG_LENGTH)
    page = models.BigIntegerField()
    assignments = models.IntegerField()
    weight = models.IntegerField()
    # The sum of the savers' ids. With one assignment it names the saver, without a join.
    savers = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "tag"], name="one_cell_a_pair")]
        # For a tag's heaviest pages.
        indexes = [models.Index(fields=["tag", "weight", "savers", "page"], name="cell_heaviest")]

    def __str__(self) -> str:
        return f"{self.tag} on page {self.page}"


class Click(models.Model):
    """A member's clicks on one cell: those that went into its shared weight, and the rest."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    tag = models.CharField(max_length=MAX_TAG_LENGTH)
    page = models.BigIntegerField(db_index=True)
    shared = models.IntegerField(default=0)
    own = models.IntegerField(default=0)
    last_day = models.DateField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "tag", "page"], name="one_click_row_a_cell")
        ]

    def __str__(self) -> str:
        return f"Clicks on page {self.page}"


class SentLink(models.Model):
    """A copy of an address that one friend sent another."""

    sender = models.ForeignKey(User, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    page = models.BigIntegerField()
    url = models.TextField()
    title = models.TextField(blank=True)
    message = models.CharField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    sent_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["recipient", "page", "sender"], name="send_a_link_once")
        ]

    def __str__(self) -> str:
        return self.title or self.url
