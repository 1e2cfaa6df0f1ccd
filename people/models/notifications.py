from django.db import models
from django.utils import timezone

from people.models.users import User


class Notification(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notifications", db_index=False)
    actor = models.ForeignKey(User, models.CASCADE, related_name="+", null=True, blank=True)
    kind = models.CharField(max_length=30)
    key = models.CharField(max_length=200)
    text = models.TextField()
    path = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)
    awaits_mail = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind", "key"], name="notify_once")]
        indexes = [
            # For the count in every page's header.
            models.Index(fields=["user"], condition=models.Q(read_at=None), name="unread"),
            # For the list, newest first.
            models.Index(fields=["user", "created_at"], name="notification_by_time"),
        ]

    def __str__(self) -> str:
        return self.text
