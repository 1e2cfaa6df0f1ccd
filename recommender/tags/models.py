from django.db import models

from bookmarks.core.tags import MAX_TAG_LENGTH
from people.models import User


class SiteTag(models.Model):
    """A public tag as one rebuild saw it."""

    generation = models.ForeignKey(
        "recommender.Generation", models.CASCADE, related_name="+", db_index=False
    )
    name = models.CharField(max_length=MAX_TAG_LENGTH)
    spelling = models.TextField(help_text="The same for variants of one tag.")
    cluster = models.IntegerField()
    accounts = models.IntegerField()
    pages = models.IntegerField()
    uses = models.IntegerField()
    chances = models.BigIntegerField(help_text="How often other savers could have chosen it.")
    votes = models.FloatField(help_text="Its share of each account's tags, summed.")
    neighbours = models.TextField(help_text="JSON rows of name, cosine and same cluster.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["generation", "name"], name="one_site_tag_a_name")
        ]
        # For the words of a title, which may be spelled otherwise than the tag.
        indexes = [models.Index(fields=["generation", "spelling"], name="site_tag_spelling")]

    def __str__(self) -> str:
        return self.name


class SiteTopics(models.Model):
    generation = models.OneToOneField(
        "recommender.Generation", models.CASCADE, primary_key=True, related_name="+"
    )
    topics = models.JSONField()

    class Meta:
        verbose_name_plural = "site topics"

    def __str__(self) -> str:
        return f"Topics of rebuild {self.pk}"


class SiteTagWeights(models.Model):
    generation = models.OneToOneField(
        "recommender.Generation", models.CASCADE, primary_key=True, related_name="+"
    )
    ranker = models.JSONField()

    class Meta:
        verbose_name_plural = "site tag weights"

    def __str__(self) -> str:
        return f"Tag weights of rebuild {self.pk}"


class LearnedLibrary(models.Model):
    """An index of one library at some revision, and weights fitted to it. For its owner alone."""

    owner = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    revision = models.BigIntegerField()
    size = models.IntegerField()
    learned_at = models.DateTimeField(auto_now=True)
    ranker = models.JSONField(null=True)
    snapshot = models.BinaryField()

    class Meta:
        verbose_name_plural = "learned libraries"

    def __str__(self) -> str:
        return f"What was learned from the library of {self.owner}"
