from django.db import models

from people.models.users import User


class Report(models.Model):
    """A member's complaint about something that they could see, for a moderator to settle."""

    class Reason(models.TextChoices):
        SPAM = "spam", "Spam"
        ABUSE = "abuse", "Abuse or harassment"
        HARMFUL = "harmful", "Illegal or harmful"
        CHEATING = "cheating", "Cheating in a race"
        OTHER = "other", "Something else"

    class State(models.TextChoices):
        OPEN = "open"
        DISMISSED = "dismissed"
        TAKEN_DOWN = "taken_down"
        SUSPENDED = "suspended"

    reporter = models.ForeignKey(User, models.CASCADE, related_name="reports")
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20)
    target_id = models.BigIntegerField()
    # As it read when reported, as its author can still change it.
    excerpt = models.TextField()
    reason = models.CharField(max_length=10, choices=Reason)
    details = models.TextField(max_length=2000, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)
    settled_by = models.ForeignKey(User, models.SET_NULL, related_name="+", null=True, blank=True)
    settled_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["reporter", "kind", "target_id"],
                condition=models.Q(state="open"),
                name="one_open_report",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_reason_display()}: {self.kind} {self.target_id}"
