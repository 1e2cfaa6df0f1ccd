from django.db import models
from django.db.models import F, Q

from people.models.users import User


class Tie(models.Model):
    """From `user` to `other`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["user", "other"], name="one_%(class)s_a_pair"),
            models.CheckConstraint(condition=~Q(user=F("other")), name="no_%(class)s_with_self"),
        ]

    def __str__(self) -> str:
        return f"{self.user} → {self.other}"


class Friendship(Tie):
    """Stored both ways, so that one index finds anyone's friends."""


class FriendRequest(Tie):
    pass


class Follow(Tie):
    pass


class Block(Tie):
    pass
