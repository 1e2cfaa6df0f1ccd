from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.response import Response

from bookmarks.capture.models import FeedKey
from bookmarks.capture.services import create_feed_key
from common.api.shapes import validated
from common.responses import absolute_url
from people.access import MemberApiRequest


class FeedKeySerializer(serializers.ModelSerializer):
    class Meta:
        model = FeedKey
        fields = ["id", "name", "feed", "search", "created_at"]


class NewFeedKeySerializer(FeedKeySerializer):
    url = serializers.CharField(help_text="The feed's address. It is not shown again.")

    class Meta(FeedKeySerializer.Meta):
        fields = [*FeedKeySerializer.Meta.fields, "url"]


class FeedKeyViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet):
    """The keys to your private RSS feeds."""

    request: MemberApiRequest
    queryset = FeedKey.objects.none()
    serializer_class = FeedKeySerializer
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[FeedKey]:
        return FeedKey.objects.filter(owner=self.request.user.pk or 0)

    @extend_schema(responses={201: NewFeedKeySerializer})
    def create(self, request: MemberApiRequest) -> Response:
        sent = validated(FeedKeySerializer, request.data)
        key, path = create_feed_key(owner=request.user, **sent)
        return Response({**FeedKeySerializer(key).data, "url": absolute_url(path, request)}, 201)
