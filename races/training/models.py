from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from people.models import User, Viewer
from people.relationships import hidden_ids
from people.visibility import Visibility, VisibleQuerySet
from races.core.progress import Course
from races.core.trainer import Trait
from races.models import SPORT_CHOICES, Track

DAY_S = 24 * 3600


class Coaching(models.Model):
    """An offer to coach, which counts once the athlete has accepted it."""

    coach = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    athlete = models.ForeignKey(User, models.CASCADE, related_name="+")
    accepted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["coach", "athlete"], name="one_coaching_a_pair"),
            models.CheckConstraint(condition=~Q(coach=F("athlete")), name="no_coaching_oneself"),
        ]

    def __str__(self) -> str:
        return f"{self.coach} coaches {self.athlete}"


def athlete_ids(coach: Viewer) -> models.QuerySet[Coaching, int]:
    accepted = Coaching.objects.filter(coach=coach.pk, accepted=True)
    return accepted.exclude(athlete__in=hidden_ids(coach)).values_list("athlete", flat=True)


class Planned(models.Model):
    """A plan, or the copy that a run keeps so that later edits cannot change it."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    coach = models.ForeignKey(User, models.SET_NULL, related_name="+", null=True, blank=True)
    name = models.CharField(max_length=120)
    sport = models.CharField(max_length=12, choices=SPORT_CHOICES, default="running")
    steps = models.JSONField(help_text="The traits, each as [metres, metres a second].")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def traits(self) -> list[Trait]:
        return [Trait(*step) for step in self.steps]

    @property
    def distance_m(self) -> float:
        return sum(trait.distance_m for trait in self.traits)

    @property
    def seconds(self) -> float:
        return sum(trait.seconds for trait in self.traits)


class Plan(Planned):
    pass


class WorkoutQuerySet(VisibleQuerySet["Workout"]):
    def also_open_to(self, viewer: Viewer) -> Q:
        return Q(coach=viewer.pk, owner__in=athlete_ids(viewer))


class Workout(models.Model):
    owner = models.ForeignKey(User, models.CASCADE, related_name="workouts", db_index=False)
    visibility = models.CharField(max_length=7, choices=Visibility, default=Visibility.PRIVATE)
    name = models.CharField(max_length=120)
    sport = models.CharField(max_length=12, choices=SPORT_CHOICES)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField()
    distance_m = models.FloatField()
    moving_s = models.FloatField()
    indoor = models.BooleanField(default=False)
    virtual = models.BooleanField(default=False)
    measured_by_device = models.BooleanField(default=False)
    profile = models.JSONField(default=list)
    bests = models.JSONField(default=dict)
    shape = models.JSONField(default=list)  # For the owner alone.
    # For a run against the trainer: who set the plan, and the lead at the end.
    coach = models.ForeignKey(User, models.SET_NULL, related_name="+", null=True, blank=True)
    lead_s = models.FloatField(null=True, blank=True)

    objects = WorkoutQuerySet.as_manager()

    class Meta:
        # For the diary, and for finding the same activity again.
        indexes = [models.Index(fields=["owner", "started_at"], name="workout_diary")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("workout", args=[self.pk])

    @property
    def elapsed_s(self) -> float:
        return round((self.ended_at - self.started_at).total_seconds(), 1)

    @property
    def speed_mps(self) -> float | None:
        return self.distance_m / self.moving_s if self.moving_s and self.distance_m else None


class PlanRun(Planned):
    """A plan being run against the virtual trainer. When it ends, it becomes a workout."""

    track = models.OneToOneField(Track, models.SET_NULL, null=True, blank=True)
    workout = models.ForeignKey(Workout, models.SET_NULL, related_name="+", null=True, blank=True)

    @property
    def course(self) -> Course:
        return Course(self.sport, self.distance_m, opens=self.created_at.timestamp() - DAY_S)
