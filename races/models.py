from datetime import datetime, timedelta
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from common.core.text import fold
from people.models import User, Viewer
from people.relationships import hidden_ids
from people.visibility import Visibility, VisibleQuerySet
from races.core.progress import Course
from races.core.ranking import IMPOSSIBLE_PACE
from races.core.sports import SPORTS

SPORT_CHOICES = [(key, sport.label) for key, sport in SPORTS.items()]
SHORTEST_M, LONGEST_M = 100, 1_000_000
MAX_FIELD = 10_000
PROVISIONAL_FOR = timedelta(hours=48)


class Status(models.TextChoices):
    FUTURE = "future"
    ONGOING = "ongoing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class RaceQuerySet(VisibleQuerySet["Race"]):
    def also_open_to(self, viewer: Viewer) -> Q:
        entered = Q(pk__in=Entry.objects.filter(user=viewer.pk).values("race"))
        invited = Q(pk__in=Invitation.objects.filter(user=viewer.pk).values("race"))
        # After a block an entrant can still see their result, and leave.
        return entered | (invited & ~Q(owner__in=hidden_ids(viewer)))

    def with_status(self, status: str) -> "RaceQuerySet":
        now = timezone.now()
        by_clock: dict[str, Q] = {
            Status.FUTURE: Q(starts_at__gt=now),
            Status.ONGOING: Q(starts_at__lte=now, ends_at__gt=now),
            Status.FINISHED: Q(ends_at__lte=now),
        }
        return self.filter(by_clock.get(status, Q()), cancelled=status == Status.CANCELLED)


class Race(models.Model):
    class Announced(models.IntegerChoices):
        NOTHING = 0
        START = 1
        RESULTS = 2
        FINAL = 3

    owner = models.ForeignKey(User, models.CASCADE, related_name="races", verbose_name="organiser")
    name = models.CharField(max_length=120)
    description = models.TextField(max_length=5000, blank=True)
    sport = models.CharField(max_length=12, choices=SPORT_CHOICES, default="running")
    distance_m = models.FloatField(
        validators=[MinValueValidator(SHORTEST_M), MaxValueValidator(LONGEST_M)]
    )
    starts_at = models.DateTimeField("start")
    ends_at = models.DateTimeField("cut-off")
    mass_start = models.BooleanField("everyone starts together", default=True)
    place = models.CharField(max_length=120, blank=True)
    max_participants = models.PositiveIntegerField(
        "maximum participants",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_FIELD)],
    )
    visibility = models.CharField(max_length=7, choices=Visibility, default=Visibility.PRIVATE)
    cancelled = models.BooleanField(default=False)
    link_seed = models.CharField(max_length=40, blank=True, editable=False)
    announced = models.SmallIntegerField(choices=Announced, default=0, editable=False)
    search_text = models.TextField(editable=False, default="")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    objects = RaceQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(ends_at__gt=F("starts_at")), name="race_ends_after_its_start"
            )
        ]
        indexes = [
            # For the dashboards and search.
            models.Index(fields=["starts_at"], name="race_start"),
            models.Index(fields=["ends_at"], name="race_end"),
            # For the job that announces starts and results.
            models.Index(fields=["announced", "starts_at"], name="race_announced"),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        # The two databases fold case differently, and neither folds accents.
        self.search_text = fold(f"{self.name} {self.place} {self.description}")
        super().save(*args, **kwargs)
        if self.visibility != Visibility.PUBLIC:
            # An invitation opens the race to its guest, which is now the organiser's to decide.
            self.invitations.exclude(sender=self.owner_id).delete()

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.pk])

    def take_down(self) -> None:
        """A moderator's removal. The entrants keep their results."""
        self.visibility, self.link_seed = Visibility.PRIVATE, ""
        self.save()

    @property
    def status(self) -> str:
        now = timezone.now()
        if self.cancelled:
            return Status.CANCELLED
        if now < self.starts_at:
            return Status.FUTURE
        return Status.ONGOING if now < self.ends_at else Status.FINISHED

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def final_at(self) -> datetime:
        return self.ends_at + PROVISIONAL_FOR

    @property
    def is_final(self) -> bool:
        return timezone.now() >= self.final_at

    @property
    def course(self) -> Course:
        opens, closes = self.starts_at.timestamp(), self.ends_at.timestamp()
        return Course(self.sport, self.distance_m, opens, closes, self.mass_start)

    @property
    def link_key(self) -> str:
        """Derived, so that the organiser can see it again though the database does not hold it."""
        return salted_hmac("race-link", self.link_seed).hexdigest() if self.link_seed else ""

    @property
    def link_path(self) -> str:
        return reverse("race_link", args=[self.pk, self.link_key]) if self.link_seed else ""


class Entry(models.Model):
    """A runner in a race, and their result so far. It holds no coordinates."""

    class Source(models.TextChoices):
        LIVE = "live", "Live track"
        FILE = "file", "From a file"
        HAND = "hand", "Entered by hand"

    class Flag(models.TextChoices):
        PACE = IMPOSSIBLE_PACE, "Impossible pace"
        VIRTUAL = "virtual", "Virtual"
        INDOOR = "indoor", "Indoor"

    class Ruling(models.TextChoices):
        ACCEPTED = "accepted"
        REJECTED = "rejected"

    race = models.ForeignKey(Race, models.CASCADE, related_name="entries", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="race_entries")
    joined_at = models.DateTimeField(auto_now_add=True)
    # In a race without a mass start: when the runner said that their attempt begins.
    attempt_from = models.DateTimeField(null=True, blank=True)
    source = models.CharField(max_length=4, choices=Source, default=Source.LIVE)
    started_at = models.DateTimeField(null=True, blank=True)
    distance_m = models.FloatField(default=0)
    time_s = models.FloatField(null=True, blank=True)
    finished = models.BooleanField(default=False)
    short_finish_s = models.FloatField(null=True, blank=True)
    stopped = models.BooleanField(default=False)
    marks = models.JSONField(default=list, blank=True)
    flag = models.CharField(max_length=7, choices=Flag, blank=True)
    ruling = models.CharField(max_length=8, choices=Ruling, blank=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["race", "user"], name="one_entry_a_runner")]

    def __str__(self) -> str:
        return f"{self.user} in {self.race}"


class Invitation(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="invitations", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="race_invitations")
    sender = models.ForeignKey(User, models.CASCADE, related_name="+")
    is_challenge = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "user"], name="invited_once")]

    def __str__(self) -> str:
        return f"{self.user} to {self.race}"


class Track(models.Model):
    """The live points of a race entry or of a run against the trainer. For their owner alone."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, blank=True)
    point_count = models.PositiveIntegerField(default=0)
    simulated = models.BooleanField(default=False)
    tally = models.JSONField(default=dict)
    # Earlier tallies, from which a late point is replayed.
    checkpoints = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Track {self.pk}"


class TrackPoint(models.Model):
    track = models.ForeignKey(Track, models.CASCADE, related_name="points", db_index=False)
    time = models.FloatField()
    lat = models.FloatField()
    lon = models.FloatField()
    accuracy = models.FloatField()

    class Meta:
        constraints = [
            # Not on time alone: of two fixes for one instant, the first to arrive would win.
            models.UniqueConstraint(
                fields=["track", "time", "lat", "lon", "accuracy"], name="point_stored_once"
            )
        ]

    def __str__(self) -> str:
        return f"Point {self.pk}"


class Tracker(models.Model):
    """The secret address to which a member's tracking app reports."""

    user = models.OneToOneField(User, models.CASCADE, related_name="tracker")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    heard_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.user}'s tracker"
