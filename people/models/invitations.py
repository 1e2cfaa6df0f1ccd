from django.db import models

from people.models.users import User


class Invitation(models.Model):
    """Lets one person sign up. Using it deletes it."""

    inviter = models.ForeignKey(
        User, models.CASCADE, related_name="invitations", null=True, blank=True
    )
    note = models.CharField("who it is for", max_length=80, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    makes_admin = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.note or f"Invitation {self.pk}"
