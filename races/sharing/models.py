import secrets

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from people.models import Block, User, Viewer
from people.relationships import hidden_ids
from people.visibility import Visibility
from races.models import Entry, Race
from races.sharing.facts import Facts

MAX_COMMENT = 2000


def new_post_key() -> str:
    return secrets.token_hex(8)


def is_public(race: Race) -> bool:
    return race.visibility == Visibility.PUBLIC and race.owner.is_active


class PostQuerySet(models.QuerySet["Post"]):
    def visible_to(self, viewer: Viewer) -> "PostQuerySet":
        """While its race is not public, a post is hidden even from its owner."""
        public = Race.objects.visible_to(viewer).filter(
            pk=OuterRef("race"), visibility=Visibility.PUBLIC, owner__is_active=True
        )
        return self.filter(Exists(public)).exclude(owner__in=hidden_ids(viewer))


class Post(models.Model):
    """What a member chose to share about a race. It never changes; withdrawal deletes it."""

    key = models.CharField(max_length=16, unique=True, default=new_post_key, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="race_posts", db_index=False)
    race = models.ForeignKey(Race, models.CASCADE, related_name="posts")
    frozen = models.JSONField()
    digest = models.CharField(max_length=64, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = PostQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "race", "digest"], name="same_post_once")
        ]

    def __str__(self) -> str:
        return self.facts.title

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.key])

    @property
    def facts(self) -> Facts:
        return Facts.thaw(self.frozen)

    def take_down(self) -> None:
        self.delete()


class CommentQuerySet(models.QuerySet["Comment"]):
    def unhidden(self, viewer: Viewer) -> "CommentQuerySet":
        """What a block hides from the organiser or the runner, nobody else reads on their page."""
        hidden, writer = hidden_ids(viewer), OuterRef("owner")
        pairs = Q()
        for host in (OuterRef("race__owner"), OuterRef("entry__user")):
            pairs |= Q(user=writer, other=host) | Q(user=host, other=writer)
        return (
            self.exclude(owner__in=hidden)
            .filter(Q(entry=None) | ~Q(entry__user__in=hidden))
            .filter(Q(owner=viewer.pk or 0) | ~Exists(Block.objects.filter(pairs)))
        )

    def visible_to(self, viewer: Viewer) -> "CommentQuerySet":
        race = Race.objects.visible_to(viewer).filter(pk=OuterRef("race"))
        return self.filter(Exists(race)).unhidden(viewer)


class Comment(models.Model):
    """On a race or, with an entry, on one runner's result in it."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="race_comments")
    race = models.ForeignKey(Race, models.CASCADE, related_name="comments", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="comments", null=True, blank=True)
    text = models.TextField(max_length=MAX_COMMENT)
    created_at = models.DateTimeField(default=timezone.now)

    objects = CommentQuerySet.as_manager()

    class Meta:
        # For a race's comments, newest first.
        indexes = [models.Index(fields=["race", "created_at"], name="comment_by_time")]

    def __str__(self) -> str:
        return self.text

    def take_down(self) -> None:
        from races.sharing.comments import erase

        erase(self)


class Cheer(models.Model):
    """For a race or, with an entry, for one runner in it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="cheers")
    race = models.ForeignKey(Race, models.CASCADE, related_name="cheers")
    entry = models.ForeignKey(
        Entry, models.CASCADE, related_name="cheers", null=True, blank=True, db_index=False
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "user"], name="one_cheer_a_runner"),
            models.UniqueConstraint(
                fields=["race", "user"], condition=Q(entry=None), name="one_cheer_a_race"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user} for {self.entry or self.race}"


class PagePost(models.Model):
    """A post to the club's Facebook Page. This row is what keeps it from being made twice."""

    class Kind(models.TextChoices):
        ANNOUNCEMENT = "announcement"
        RESULTS = "results"

    class State(models.TextChoices):
        WAITING = "waiting"
        SENDING = "sending"
        POSTED = "posted"
        UNSURE = "unsure", "May have been posted"
        FAILED = "failed", "Not posted"

    race = models.ForeignKey(Race, models.CASCADE, related_name="page_posts", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    state = models.CharField(max_length=7, choices=State, default=State.WAITING)
    asked_by = models.ForeignKey(User, models.SET_NULL, related_name="+", null=True, blank=True)
    message = models.TextField(blank=True)
    facebook_id = models.CharField(max_length=100, blank=True)
    problem = models.TextField(blank=True)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "kind"], name="page_post_once")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of {self.race}"
