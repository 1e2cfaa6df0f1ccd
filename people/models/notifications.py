from django.db import models
from django.utils import timezone

from people.models.users import User


class Notification(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notifications")
    actor = models.ForeignKey(User, models.CASCADE, related_name="+", null=True, blank=True)
    kind = models.CharField(max_length=30)
    key = models.CharField(max_length=200)
    text = models.TextField()
    path = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind", "key"], name="notify_once")]

    def __str__(self) -> str:
        return self.text
