from typing import Any, cast

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from bookmarks.search.matching import search
from bookmarks.upkeep import bulk, rules, searches, tags
from bookmarks.upkeep import serializers as shapes
from bookmarks.upkeep.models import Action, Binned, BulkEdit, Rule, SavedSearch
from common.api.shapes import validated
from people.access import MemberApiRequest

EDIT_REPLIES = {200: shapes.BulkEditSerializer, 202: shapes.BulkEditSerializer}


def edit_reply(edit: BulkEdit) -> Response:
    return Response(shapes.BulkEditSerializer(edit).data, 200 if edit.is_finished else 202)


class OwnRows(viewsets.GenericViewSet):
    request: MemberApiRequest
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[Any]:
        return super().get_queryset().filter(owner=self.request.user.pk or 0)


class SavedRows(OwnRows, viewsets.ModelViewSet):
    """Rows that one service both makes and changes."""

    def save(self, **fields: Any) -> Any:
        raise NotImplementedError

    def perform_create(self, serializer: serializers.BaseSerializer) -> None:
        serializer.instance = self.save(**serializer.validated_data)

    def perform_update(self, serializer: serializers.BaseSerializer) -> None:
        serializer.instance = self.save(pk=int(self.kwargs["pk"]), **serializer.validated_data)


class BundleViewSet(SavedRows):
    """Your saved searches. A bookmark list takes one's id as `bundle`."""

    queryset = SavedSearch.objects.all()
    serializer_class = shapes.BundleSerializer

    def save(self, **fields: Any) -> SavedSearch:
        return searches.save_search(owner=self.request.user, **fields)


class RuleViewSet(SavedRows):
    """Rules that tag a new bookmark by its address."""

    queryset = Rule.objects.all()
    serializer_class = shapes.RuleSerializer

    def save(self, **fields: Any) -> Rule:
        if "pk" in fields:
            rule = self.get_object()
            fields = {"pattern": rule.pattern, "tag_names": rule.tag_names} | fields
        return rules.save_rule(owner=self.request.user, **fields)


class BulkEditViewSet(OwnRows, mixins.RetrieveModelMixin):
    """An edit that was answered with 202. Poll it until `is_finished`."""

    queryset = BulkEdit.objects.defer("ids")
    serializer_class = shapes.BulkEditSerializer
    lookup_value_regex = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

    @extend_schema(request=shapes.SelectionSerializer, responses=EDIT_REPLIES)
    def create(self, request: Request) -> Response:
        """Changes some of your bookmarks: those with these `ids`, or all that `q` finds."""
        sent = validated(shapes.SelectionSerializer, request.data)
        archived = sent.pop("archived")
        if "q" in sent:
            sent["ids"] = bulk.ids_of(search(self.request.user, sent.pop("q"), archived=archived))
        return edit_reply(bulk.edit_bookmarks(owner=self.request.user, **sent))


class BinViewSet(OwnRows, mixins.ListModelMixin):
    """What you deleted in the last 30 days, latest first."""

    queryset = Binned.objects.defer("attached").order_by("-deleted_at", "-pk")
    serializer_class = shapes.BinnedSerializer

    @extend_schema(request=shapes.BinSelectionSerializer, responses=EDIT_REPLIES)
    @action(detail=False, methods=["post"])
    def restore(self, request: Request) -> Response:
        """Puts bookmarks back, under the ids that they had."""
        return self._edit(Action.RESTORE)

    @extend_schema(request=shapes.BinSelectionSerializer, responses=EDIT_REPLIES)
    @action(detail=False, methods=["post"])
    def purge(self, request: Request) -> Response:
        """Deletes them for good."""
        return self._edit(Action.PURGE)

    def _edit(self, action: str) -> Response:
        sent = validated(shapes.BinSelectionSerializer, self.request.data)
        del sent["all"]
        return edit_reply(bulk.edit_bin(owner=self.request.user, action=action, **sent))


class TagUpkeepViewSet(OwnRows):
    @extend_schema(parameters=[shapes.TreeQuery], responses=shapes.BranchSerializer(many=True))
    @action(detail=False)
    def tree(self, request: Request) -> Response:
        """One level of your nested tags, most used first."""
        found = tags.branches(
            self.request.user, **validated(shapes.TreeQuery, request.query_params)
        )
        page = self.paginate_queryset(cast(Any, found))
        return self.get_paginated_response(shapes.BranchSerializer(page, many=True).data)

    @extend_schema(request=shapes.TagRenameSerializer, responses=EDIT_REPLIES)
    @action(detail=False, methods=["post"])
    def rename(self, request: Request) -> Response:
        """Renames or merges tags, and those nested under them."""
        sent = validated(shapes.TagRenameSerializer, request.data)
        return edit_reply(tags.rename_tags(owner=self.request.user, **sent))

    @extend_schema(request=shapes.TagRemovalSerializer, responses=EDIT_REPLIES)
    @action(detail=False, methods=["post"])
    def remove(self, request: Request) -> Response:
        """Takes tags off all your bookmarks."""
        sent = validated(shapes.TagRemovalSerializer, request.data)
        return edit_reply(tags.delete_tags(owner=self.request.user, **sent))
