from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse


class Visibility(models.TextChoices):
    PRIVATE = "private"
    FRIENDS = "friends"
    PUBLIC = "public"


class User(AbstractUser):
    class Units(models.TextChoices):
        METRIC = "metric", "Kilometres"
        IMPERIAL = "imperial", "Miles"

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    display_name = models.CharField("name", max_length=80, blank=True)
    bio = models.TextField(max_length=500, blank=True)
    default_visibility = models.CharField(
        max_length=7, choices=Visibility, default=Visibility.PRIVATE
    )
    time_zone = models.CharField(max_length=64, blank=True)
    units = models.CharField(max_length=8, choices=Units, default=Units.METRIC)
    shows_pace = models.BooleanField("show pace instead of speed", default=False)
    shares_clicks = models.BooleanField("let my clicks improve everyone's search", default=True)
    is_discreet = models.BooleanField("hide my friendships, and do not suggest me", default=False)
    gets_mail = models.BooleanField("e-mail me the notifications that I miss", default=False)
    # Signing up sets it, so members made by commands are never asked.
    must_choose_visibility = models.BooleanField(default=False, editable=False)
    is_demo = models.BooleanField(default=False)
    # For the recommender: when friendships, follows, blocks, discretion or suspension last changed.
    ties_changed_at = models.DateTimeField(null=True, editable=False, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_in_any_case")]
        indexes = [
            # For every visibility check, which leaves out suspended members.
            models.Index(fields=["id"], condition=models.Q(is_active=False), name="user_suspended")
        ]

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    @property
    def name(self) -> str:
        return self.display_name or self.username

    @property
    def hue(self) -> int:
        """Which of the stylesheet's six colours their initial stands on."""
        return self.pk % 6

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


Viewer = User | AnonymousUser


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=80, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name or f"Token {self.pk}"
