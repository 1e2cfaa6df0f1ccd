from django.db import models

from people.models import User


class Connection(models.Model):
    """A member's Facebook account, as far as the Graph API needs it."""

    class State(models.TextChoices):
        WAITING = "waiting", "Reading friends"
        SYNCED = "synced", "Up to date"
        REFUSED = "refused", "Friends not shared"
        EXPIRED = "expired", "Needs reconnecting"
        DELAYED = "delayed", "Waiting for Facebook"

    user = models.OneToOneField(User, models.CASCADE, related_name="facebook")
    uid = models.CharField("app-scoped id", max_length=191, unique=True)
    encrypted_token = models.TextField(blank=True, editable=False)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    synced_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.user} on Facebook"


class FacebookFriend(models.Model):
    """Facebook lists `friend` among the friends of `connection`. It grants nothing here."""

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="+", db_index=False)
    friend = models.ForeignKey(Connection, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["connection", "friend"], name="one_facebook_friend")
        ]

    def __str__(self) -> str:
        return f"{self.connection.user} → {self.friend.user}"
