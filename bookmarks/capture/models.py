from django.db import models

from people.models import User


class Feed(models.TextChoices):
    ALL = "all", "My bookmarks"
    UNREAD = "unread", "My unread bookmarks"
    NETWORK = "network", "From friends and people I follow"
    SHARED = "shared", "Everything shared with me"


class FeedKey(models.Model):
    """Opens one feed, so that it can be handed to someone. Only its digest is stored."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="feed_keys")
    name = models.CharField(max_length=80, blank=True)
    feed = models.CharField(max_length=7, choices=Feed, default=Feed.ALL)
    search = models.TextField(blank=True, max_length=8192)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name or self.get_feed_display()

    @property
    def opens_all(self) -> bool:
        """A key to the whole library opens every feed and takes a search, as in linkding."""
        return self.feed == Feed.ALL and not self.search
