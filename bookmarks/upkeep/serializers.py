from typing import Any

from rest_framework import serializers

from bookmarks.upkeep.bulk import BOOKMARK_ACTIONS
from bookmarks.upkeep.models import Binned, BulkEdit, Rule, SavedSearch

MAX_IDS = 100_000


def ids_field() -> serializers.ListField:
    one = serializers.IntegerField(min_value=1, max_value=2**63 - 1)
    return serializers.ListField(child=one, max_length=MAX_IDS, required=False)


def names_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), max_length=1_000, **options)


class BundleSerializer(serializers.ModelSerializer):
    order = serializers.IntegerField(min_value=-(10**9), max_value=10**9, required=False)
    query = serializers.CharField(read_only=True, help_text="All of it, in the search language.")

    class Meta:
        model = SavedSearch
        exclude = ["owner"]


class RuleSerializer(serializers.ModelSerializer):
    tag_names = names_field()

    class Meta:
        model = Rule
        fields = ["id", "pattern", "tag_names"]


class BulkEditSerializer(serializers.ModelSerializer):
    is_finished = serializers.BooleanField()
    action = serializers.CharField()

    class Meta:
        model = BulkEdit
        fields = ["id", "action", "total", "done", "changed", "skipped", "is_finished"]


class SelectionSerializer(serializers.Serializer):
    action = serializers.ChoiceField([(action.value, action.label) for action in BOOKMARK_ACTIONS])
    tag_names = names_field(default=list)
    ids = ids_field()
    q = serializers.CharField(required=False, allow_blank=True, help_text="Empty finds all.")
    archived = serializers.BooleanField(
        default=False, allow_null=True, help_text="Whether `q` searches the archive; null is both."
    )

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        if ("ids" in sent) == ("q" in sent):
            raise serializers.ValidationError("Send either ids or q.")
        return sent


class BinnedSerializer(serializers.ModelSerializer):
    tag_names = names_field()

    class Meta:
        model = Binned
        exclude = ["owner", "attached", "tags", "may_fetch"]


class BinSelectionSerializer(serializers.Serializer):
    ids = ids_field()
    deletion = serializers.UUIDField(required=False, help_text="The id of a bulk deletion.")
    all = serializers.BooleanField(default=False)

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        if ("ids" in sent) + ("deletion" in sent) + sent["all"] != 1:
            raise serializers.ValidationError("Send one of ids, deletion and all.")
        return sent


class TreeQuery(serializers.Serializer):
    under = serializers.CharField(required=False, allow_blank=True)
    containing = serializers.CharField(required=False, allow_blank=True)
    by_name = serializers.BooleanField(default=False)


class BranchSerializer(serializers.Serializer):
    name = serializers.CharField(source="path")
    count = serializers.IntegerField(source="uses", help_text="Bookmarks with exactly this tag.")
    nested = serializers.IntegerField(help_text="Tags under it.")


class TagRenameSerializer(serializers.Serializer):
    names = names_field()
    into = serializers.CharField()


class TagRemovalSerializer(serializers.Serializer):
    names = names_field()
    nested = serializers.BooleanField(default=False, help_text="Also the tags under them.")
