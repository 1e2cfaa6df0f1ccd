from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.response import Response
from rest_framework.views import APIView

from bookmarks.models import Bookmark, PageText
from bookmarks.reader import selectors, services
from bookmarks.reader.models import STATES, Consent, LinkCheck
from bookmarks.reader.moving import follow_move
from common.api.shapes import validated
from people.access import MemberApiRequest


class ConsentSerializer(serializers.ModelSerializer):
    counts = serializers.SerializerMethodField(help_text="Your bookmarks, by their link's state.")

    class Meta:
        model = Consent
        fields = ["fetches_imports", "rechecks_private", "counts"]

    def get_counts(self, consent: Consent) -> dict[str, int]:
        return selectors.state_counts(consent.owner)


class LinkCheckSerializer(serializers.ModelSerializer):
    url = serializers.CharField(source="bookmark.url")
    state = serializers.CharField(help_text=f"One of {', '.join(STATES)}.")
    wayback_url = serializers.CharField(allow_blank=True)

    class Meta:
        model = LinkCheck
        fields = ["bookmark", "url", "state", "answer", "checked_at", "moved_to", "wayback_url"]


class PageTextSerializer(serializers.ModelSerializer):
    class Meta:
        model = PageText
        fields = ["text", "fetched_at"]


class ConsentView(APIView):
    @extend_schema(responses=ConsentSerializer)
    def get(self, request: MemberApiRequest) -> Response:
        """What you allow the server to fetch, and how far it has come."""
        return Response(ConsentSerializer(selectors.consent_of(request.user)).data)

    @extend_schema(request=ConsentSerializer, responses=ConsentSerializer)
    def patch(self, request: MemberApiRequest) -> Response:
        sent = validated(ConsentSerializer, request.data, partial=True)
        return Response(ConsentSerializer(services.set_consent(owner=request.user, **sent)).data)


class PageTextView(APIView):
    @extend_schema(responses=PageTextSerializer)
    def get(self, request: MemberApiRequest, pk: int) -> Response:
        """The readable text of your bookmark's page, as Markdown."""
        bookmark = get_object_or_404(Bookmark, owner=request.user, pk=pk)
        return Response(PageTextSerializer(get_object_or_404(PageText, pk=bookmark.pk)).data)


class LinkCheckViewSet(viewsets.GenericViewSet):
    """What the server found at each of your links. The id is the bookmark's."""

    request: MemberApiRequest
    queryset = LinkCheck.objects.none()
    serializer_class = LinkCheckSerializer
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[LinkCheck]:
        checks = selectors.checks_of(self.request.user)
        state = self.request.query_params.get("state")
        return checks.filter(state=state) if state else checks

    @extend_schema(parameters=[OpenApiParameter("state", enum=list(STATES))])
    def list(self, request: MemberApiRequest) -> Response:
        page = self.paginate_queryset(self.get_queryset())
        return self.get_paginated_response(LinkCheckSerializer(page, many=True).data)

    def retrieve(self, request: MemberApiRequest, pk: str) -> Response:
        bookmark = get_object_or_404(Bookmark, owner=request.user, pk=pk)
        return Response(LinkCheckSerializer(selectors.check_of(bookmark)).data)

    @extend_schema(request=None, responses={202: None})
    @action(detail=True, methods=["post"])
    def fetch(self, request: MemberApiRequest, pk: str) -> Response:
        """Visits the link now, and replaces its stored text."""
        services.fetch_again(owner=request.user, pk=int(pk))
        return Response(status=202)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def follow(self, request: MemberApiRequest, pk: str) -> Response:
        """Gives the bookmark the address that its page has moved to."""
        follow_move(owner=request.user, pk=int(pk))
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def trust(self, request: MemberApiRequest, pk: str) -> Response:
        """Marks the link as working, and ends its checks."""
        services.trust_link(owner=request.user, pk=int(pk))
        return self.retrieve(request, pk)
