"""What the fragments and the API accept."""

from typing import Any

from rest_framework import serializers

from bookmarks.core.limits import MAX_LENGTHS
from bookmarks.core.tags import MAX_TAG_LENGTH, MAX_TAGS, typed_tags
from bookmarks.core.urls import MAX_URL_LENGTH
from common.api.shapes import LimitQuery
from recommender.feedback import Kind

TAG_KINDS = (Kind.TAG, Kind.RELATED_TAG, Kind.MERGE)


class TagsField(serializers.CharField):
    def __init__(self) -> None:
        super().__init__(default="", allow_blank=True, help_text="Separated by commas or spaces.")

    def run_validation(self, *args: Any, **kwargs: Any) -> list[str]:
        tags = typed_tags(super().run_validation(*args, **kwargs))
        if len(tags) > MAX_TAGS or any(len(tag) > MAX_TAG_LENGTH for tag in tags):
            raise serializers.ValidationError(
                f"Give at most {MAX_TAGS} tags, of at most {MAX_TAG_LENGTH} characters each."
            )
        return tags


def _text(longest: int) -> serializers.CharField:
    return serializers.CharField(default="", allow_blank=True, max_length=longest)


class DraftQuery(LimitQuery):
    url = _text(MAX_URL_LENGTH)
    title = _text(MAX_LENGTHS["title"])
    description = _text(MAX_LENGTHS["description"])
    tags = TagsField()


class RelatedQuery(LimitQuery):
    tags = TagsField()
    scope = serializers.ChoiceField(["mine", "friends", "everyone"], default="everyone")


class TagFeedbackSerializer(serializers.Serializer):
    kind = serializers.ChoiceField([kind.value for kind in TAG_KINDS])
    key = serializers.CharField(
        max_length=2 * MAX_TAG_LENGTH + 1, help_text="A tag, or the `key` of a merge."
    )
