from typing import Self

from django.db import models
from django.utils import timezone

from people.models import User


class GenerationQuerySet(models.QuerySet["Generation"]):
    def serving(self) -> Self:
        return self.filter(state=Generation.State.SERVING)

    def building(self) -> Self:
        return self.filter(state=Generation.State.BUILDING)


class Generation(models.Model):
    """One rebuild. Every computed row belongs to one, and only the serving one is read."""

    class State(models.TextChoices):
        BUILDING = "building"
        SERVING = "serving"

    state = models.CharField(max_length=8, choices=State, default=State.BUILDING, unique=True)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    work_seconds = models.FloatField(default=0, help_text="Processor time, over all its steps.")
    members = models.IntegerField(default=0)
    bookmarks = models.IntegerField("public bookmarks", default=0)
    fingerprint = models.CharField(max_length=200, blank=True, help_text="Of the public data.")

    objects = GenerationQuerySet.as_manager()

    class Meta:
        verbose_name = "rebuild"

    def __str__(self) -> str:
        return f"Rebuild {self.pk}"


class Step(models.Model):
    """One job of a rebuild: either for the whole site, or for a block of members."""

    generation = models.ForeignKey(Generation, models.CASCADE, related_name="steps", db_index=False)
    name = models.CharField(max_length=50)
    first_user = models.BigIntegerField(null=True, blank=True)
    last_user = models.BigIntegerField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    work_seconds = models.FloatField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["generation", "name"], name="one_step_a_name")
        ]

    def __str__(self) -> str:
        return self.name


class Artifact(models.Model):
    """What one step leaves for later ones: the public data as it stood, or fitted weights."""

    generation = models.ForeignKey(Generation, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=50)
    part = models.IntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["generation", "name", "part"], name="one_part_a_place")
        ]

    def __str__(self) -> str:
        return self.name


class Suggestions(models.Model):
    """A member's ranked lists, as rows of `recommender.core.picks`."""

    generation = models.ForeignKey(Generation, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    stamp = models.CharField(max_length=100, help_text="Of the member's data that was used.")
    friends = models.JSONField(default=list)
    pages = models.JSONField(default=list)

    class Meta:
        verbose_name_plural = "suggestions"
        constraints = [
            models.UniqueConstraint(fields=["generation", "user"], name="one_list_a_member")
        ]

    def __str__(self) -> str:
        return f"Suggestions for {self.user}"


class Taste(models.Model):
    """What a member has told the recommender."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="taste")
    topics = models.TextField(blank=True, help_text="Tags, separated by spaces.")
    notices_since = models.DateTimeField(
        null=True, blank=True, help_text="Empty for no notices of pages like theirs."
    )
    # Dismissals move it too, so that the member's lists are computed again.
    changed_at = models.DateTimeField(auto_now=True, db_index=True)

    def __str__(self) -> str:
        return f"Taste of {self.user}"

    @property
    def topic_names(self) -> list[str]:
        return self.topics.split()

    @property
    def wants_notices(self) -> bool:
        return self.notices_since is not None


class Kind(models.TextChoices):
    FRIEND = "friend", "Friends"
    PAGE = "page", "Pages"
    SIMILAR = "similar", "More like this"
    TAG = "tag", "Tags"
    RELATED_TAG = "related_tag", "Related tags"
    MERGE = "merge", "Tag merges"


PAGE_KINDS = (Kind.PAGE, Kind.SIMILAR)


class Dismissal(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    key = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind", "key"], name="dismiss_once")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class Uptake(models.Model):
    """One day's counts for one kind of suggestion. It names nobody."""

    day = models.DateField()
    kind = models.CharField(max_length=12, choices=Kind)
    shown = models.BigIntegerField(default=0)
    accepted = models.BigIntegerField(default=0)
    dismissed = models.BigIntegerField(default=0)

    class Meta:
        verbose_name_plural = "uptake of suggestions"
        constraints = [models.UniqueConstraint(fields=["day", "kind"], name="one_uptake_a_day")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} on {self.day}"
