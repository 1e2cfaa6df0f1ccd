"""The JSON of the bookmarks API, which linkding's clients also speak."""

from typing import Any

from rest_framework import serializers

from bookmarks.core.urls import is_web, wayback_url
from bookmarks.models import Bookmark, Tag
from people.models import Viewer
from people.visibility import Visibility


def _text() -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True)


def _always_null() -> serializers.CharField:
    return serializers.CharField(read_only=True, allow_null=True)


class _Flag(serializers.BooleanField):
    # A form that leaves a flag out must not clear it.
    default_empty_html = serializers.empty


class BookmarkSerializer(serializers.Serializer):
    """Reads requests and describes replies. `as_json` writes them, several times faster."""

    id = serializers.IntegerField(read_only=True)
    url = serializers.CharField()
    title = _text()
    description = _text()
    notes = _text()
    tag_names = serializers.ListField(child=_text(), required=False, max_length=1_000)
    visibility = serializers.ChoiceField(Visibility.choices, required=False)
    shared = _Flag(
        required=False,
        help_text="True is public. False is private, but leaves friends-only as it is.",
    )
    unread = _Flag(required=False)
    is_archived = _Flag(required=False)
    date_added = serializers.DateTimeField(required=False)
    date_modified = serializers.DateTimeField(required=False)
    web_archive_snapshot_url = _always_null()
    favicon_url = _always_null()
    preview_image_url = _always_null()
    website_title = _always_null()
    website_description = _always_null()


def as_json(bookmark: Bookmark, viewer: Viewer) -> dict[str, Any]:
    is_own, url, added = bookmark.owner_id == viewer.pk, bookmark.url, bookmark.date_added
    return {
        "id": bookmark.pk,
        "url": url,
        "title": bookmark.title,
        "description": bookmark.description,
        "notes": bookmark.notes if is_own else "",
        "tag_names": sorted(bookmark.tags_for(viewer)),
        "visibility": bookmark.visibility,
        "shared": bookmark.visibility == "public",
        "unread": is_own and bookmark.unread,
        "is_archived": is_own and bookmark.is_archived,
        "date_added": added,
        # The time of an edit would tell others about private notes and read state.
        "date_modified": bookmark.date_modified if is_own else added,
        "web_archive_snapshot_url": wayback_url(url, added) if is_web(url) else None,
        "favicon_url": None,
        "preview_image_url": None,
        "website_title": None,
        "website_description": None,
    }


class ListQuery(serializers.Serializer):
    """Only describes the parameters: as clients expect, a wrong one is ignored."""

    q = _text()
    sort = serializers.ChoiceField(
        [f"{by}_{way}" for by in ("added", "modified", "title") for way in ("asc", "desc")],
        required=False,
    )
    unread = serializers.ChoiceField(["yes", "no", "off"], required=False)
    shared = serializers.ChoiceField(["yes", "no", "off"], required=False)
    bundle = serializers.IntegerField(required=False, help_text="The id of a saved search.")
    added_since = serializers.DateTimeField(required=False)
    modified_since = serializers.DateTimeField(required=False)


class MetadataSerializer(serializers.Serializer):
    url = serializers.CharField(allow_blank=True)
    title = serializers.CharField(allow_null=True)
    description = serializers.CharField(allow_null=True)
    preview_image = _always_null()


class CheckSerializer(serializers.Serializer):
    bookmark = BookmarkSerializer(allow_null=True)
    metadata = MetadataSerializer()
    auto_tags = serializers.ListField(child=serializers.CharField())


class SendSerializer(serializers.Serializer):
    to = serializers.CharField(help_text="A friend's username.")
    message = _text()


class TagSerializer(serializers.ModelSerializer):
    class Meta:
        model = Tag
        fields = ["id", "name", "count", "date_added"]
        read_only_fields = ["count", "date_added"]


class CompletionSerializer(serializers.Serializer):
    name = serializers.CharField()
    uses = serializers.IntegerField()
