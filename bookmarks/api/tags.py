from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.response import Response

from bookmarks import selectors
from bookmarks.api.shapes import CompletionSerializer, TagSerializer
from bookmarks.cleaning import checked_tags
from bookmarks.models import Tag
from bookmarks.upkeep.tags import delete_tags
from common.api.shapes import LimitQuery, results_of, validated
from common.errors import Refused
from people.access import MemberApiRequest


class CompletionQuery(LimitQuery):
    q = serializers.CharField(default="", allow_blank=True, help_text="The start of a tag.")


class TagViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet):
    request: MemberApiRequest
    serializer_class = TagSerializer
    queryset = Tag.objects.none()
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[Tag]:
        # Most used first, as extensions read only the first page.
        return Tag.objects.filter(owner=self.request.user.pk or 0).order_by("-count", "name")

    def list(self, request: MemberApiRequest) -> Response:
        rows = self.paginate_queryset(self.get_queryset().values(*TagSerializer.Meta.fields))
        return self.get_paginated_response(rows)

    def create(self, request: MemberApiRequest) -> Response:
        names = checked_tags([validated(TagSerializer, request.data)["name"]], field="name")
        if len(names) != 1:
            raise Refused("Give one tag, without commas.", field="name")
        tag, _ = Tag.objects.get_or_create(owner=request.user, name=names[0])
        return Response(TagSerializer(tag).data, status.HTTP_201_CREATED)

    def destroy(self, request: MemberApiRequest, pk: str) -> Response:
        """Takes the tag off your bookmarks. For over 300 of them, the worker finishes it."""
        delete_tags(owner=request.user, names=[self.get_object().name])
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(parameters=[CompletionQuery], responses=results_of(CompletionSerializer))
    @action(detail=False, pagination_class=None)
    def complete(self, request: MemberApiRequest) -> Response:
        """Your tags that start so, most used first."""
        query = validated(CompletionQuery, request.query_params)
        found = selectors.completions(request.user, query["q"], query["limit"])
        return Response({"results": [tag._asdict() for tag in found]})
