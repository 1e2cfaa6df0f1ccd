import functools
from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.response import Response

from bookmarks import selectors, services, sharing, writing
from bookmarks.api.listing import list_reply
from bookmarks.api.shapes import (
    BookmarkSerializer,
    CheckSerializer,
    ListQuery,
    SendSerializer,
    as_json,
)
from bookmarks.cleaning import checked_url
from bookmarks.models import Bookmark
from bookmarks.reader.metadata import peek_for
from bookmarks.search.matching import Scope
from bookmarks.upkeep.rules import rule_tags
from common.api.shapes import validated
from common.errors import Refused
from people.access import MemberApiRequest
from people.models import User
from people.visibility import Visibility

_lists = extend_schema(parameters=[ListQuery], responses=BookmarkSerializer(many=True))
_disable_scraping = OpenApiParameter(
    "disable_scraping", description="If present, an empty title or description stays empty."
)
_no_content = extend_schema(request=None, responses={204: None})


class BookmarkViewSet(viewsets.GenericViewSet):
    request: MemberApiRequest
    serializer_class = BookmarkSerializer
    queryset = Bookmark.objects.none()
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[Bookmark]:
        return Bookmark.objects.filter(owner=self.request.user.pk or 0)

    @_lists
    def list(self, request: MemberApiRequest) -> Response:
        return list_reply(request)

    @_lists
    @action(detail=False)
    def archived(self, request: MemberApiRequest) -> Response:
        return list_reply(request, archived=True)

    @_lists
    @extend_schema(parameters=[OpenApiParameter("user", description="A username.")])
    @action(detail=False, permission_classes=[AllowAny])
    def shared(self, request: MemberApiRequest) -> Response:
        """Everyone's public bookmarks."""
        public, owner = Q(visibility=Visibility.PUBLIC), None
        if username := request.query_params.get("user"):
            owner = User.objects.filter(username=username).values_list("pk", flat=True).first() or 0
            public &= Q(owner=owner)
        total = functools.partial(selectors.public_total, request.user, owner)
        return list_reply(request, scope=Scope.EVERYONE, also=public, total=total)

    @extend_schema(responses=BookmarkSerializer(many=True))
    @action(detail=False)
    def network(self, request: MemberApiRequest) -> Response:
        """What your friends and the people you follow have shared."""
        return list_reply(request, scope=Scope.FRIENDS)

    @extend_schema(responses=BookmarkSerializer(many=True))
    @action(detail=False, permission_classes=[AllowAny])
    def popular(self, request: MemberApiRequest) -> Response:
        popular: Any = selectors.popular_bookmarks(request.user, 100)
        found: Sequence[Bookmark] = self.paginate_queryset(popular) or []
        return self.get_paginated_response([as_json(it, request.user) for it in found])

    def retrieve(self, request: MemberApiRequest, pk: str) -> Response:
        return Response(as_json(self.get_object(), request.user))

    @extend_schema(parameters=[_disable_scraping])
    def create(self, request: MemberApiRequest) -> Response:
        """Saves the address. If it is already saved, the fields that you omit are kept."""
        fields = validated(BookmarkSerializer, request.data)
        fills_in = "disable_scraping" not in request.query_params
        with writing.locked(request.user):
            if "shared" in fields:
                saved = selectors.saved_bookmark(request.user, checked_url(fields["url"]))
                fields = _with_visibility(fields, saved)
            bookmark = services.save_bookmark(owner=request.user, fills_in=fills_in, **fields)
        return Response(as_json(bookmark, request.user), status.HTTP_201_CREATED)

    def update(self, request: MemberApiRequest, pk: str, partial: bool = False) -> Response:
        saved = self.get_object()
        fields = validated(BookmarkSerializer, request.data, partial=partial)
        fields = _with_visibility(fields, saved)
        bookmark = services.edit_bookmark(owner=request.user, pk=saved.pk, **fields)
        return Response(as_json(bookmark, request.user))

    def partial_update(self, request: MemberApiRequest, pk: str) -> Response:
        return self.update(request, pk, partial=True)

    def destroy(self, request: MemberApiRequest, pk: str) -> Response:
        """Moves it to the bin."""
        services.delete_bookmarks(owner=request.user, ids=[self.get_object().pk])
        return Response(status=status.HTTP_204_NO_CONTENT)

    @_no_content
    @action(detail=True, methods=["post"])
    def archive(self, request: MemberApiRequest, pk: str) -> Response:
        services.edit_bookmark(owner=request.user, pk=int(pk), is_archived=True)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @_no_content
    @action(detail=True, methods=["post"])
    def unarchive(self, request: MemberApiRequest, pk: str) -> Response:
        services.edit_bookmark(owner=request.user, pk=int(pk), is_archived=False)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses={201: BookmarkSerializer})
    @action(detail=True, methods=["post"])
    def copy(self, request: MemberApiRequest, pk: str) -> Response:
        """Saves someone else's bookmark to your library."""
        bookmark = sharing.save_to_mine(user=request.user, pk=int(pk))
        return Response(as_json(bookmark, request.user), status.HTTP_201_CREATED)

    @extend_schema(request=SendSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def send(self, request: MemberApiRequest, pk: str) -> Response:
        fields = validated(SendSerializer, request.data)
        sharing.send_bookmark(sender=request.user, pk=int(pk), username=fields.pop("to"), **fields)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(parameters=[OpenApiParameter("url")], responses=CheckSerializer)
    @action(detail=False)
    def check(self, request: MemberApiRequest) -> Response:
        """Whether the address is saved, and the page's own title if it comes within two seconds."""
        given = request.query_params.get("url", "")
        metadata = {"url": given, "title": None, "description": None, "preview_image": None}
        try:
            url = checked_url(given)
        except Refused:
            # Extensions ask about every tab, whatever it shows.
            return Response({"bookmark": None, "metadata": metadata, "auto_tags": []})
        saved = selectors.saved_bookmark(request.user, url)
        found = saved or peek_for(request.user, url)
        metadata |= {"title": found.title or None, "description": found.description or None}
        bookmark = saved and as_json(saved, request.user)
        auto_tags = rule_tags(request.user, url)
        return Response({"bookmark": bookmark, "metadata": metadata, "auto_tags": auto_tags})


def _with_visibility(fields: dict[str, Any], saved: Bookmark | None) -> dict[str, Any]:
    """Turns `shared` into `visibility`. When a client sends both back, the changed one counts."""
    shared, before = fields.pop("shared", None), saved.visibility if saved else None
    if shared is None or fields.get("visibility", before) != before:
        return fields
    if shared:
        return fields | {"visibility": Visibility.PUBLIC.value}
    kept = before if before == Visibility.FRIENDS else Visibility.PRIVATE.value
    return fields | {"visibility": kept}
