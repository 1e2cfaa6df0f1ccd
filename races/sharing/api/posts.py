"""Race posts and their cards."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.shapes import validated
from common.api.sharing import ShareSerializer
from common.cards.web import card_response
from people.access import MemberApiRequest
from races.access import race_for
from races.sharing import posts
from races.sharing.cards import card_of
from races.sharing.facts import Facts
from races.sharing.models import Post


class FactsSerializer(serializers.Serializer):
    status = serializers.CharField(help_text="The race's, then: future, ongoing or finished.")
    participant = serializers.BooleanField(source="is_participant")
    title = serializers.CharField()
    description = serializers.CharField()
    figures = serializers.SerializerMethodField()

    def get_figures(self, facts: Facts) -> dict[str, str]:
        return dict(facts.all_figures)


class PostPreviewSerializer(serializers.Serializer):
    facts = FactsSerializer()
    preview = serializers.CharField(help_text="Publishes these very facts, for ten minutes.")


class PublishSerializer(serializers.Serializer):
    preview = serializers.CharField(default="", help_text="Without it, the facts are today's.")


class PostSerializer(serializers.ModelSerializer):
    facts = FactsSerializer()
    share = serializers.SerializerMethodField(help_text="Null while the race is not public.")

    class Meta:
        model = Post
        fields = ["id", "key", "race", "created_at", "facts", "share"]

    @extend_schema_field(ShareSerializer(allow_null=True))
    def get_share(self, post: Post) -> Any:
        if not getattr(post, "is_shown", True):
            return None
        return ShareSerializer(posts.post_share(self.context["request"], post)).data


class RaceShare(APIView):
    @extend_schema(responses=ShareSerializer)
    def get(self, request: MemberApiRequest, pk: int) -> Response:
        """A public race's own page and card."""
        return Response(ShareSerializer(posts.race_share(request, race_for(request, pk))).data)


class Preview(APIView):
    @extend_schema(responses=PostPreviewSerializer)
    def get(self, request: MemberApiRequest, pk: int) -> Response:
        """The post that you would share now. Nothing is published."""
        facts, token = posts.preview(user=request.user, race=race_for(request, pk))
        return Response(PostPreviewSerializer({"facts": facts, "preview": token}).data)


class PreviewCard(APIView):
    @extend_schema(responses={(200, "image/png"): OpenApiTypes.BINARY})
    def get(self, request: MemberApiRequest, pk: int) -> HttpResponse:
        facts, _ = posts.preview(user=request.user, race=race_for(request, pk))
        return card_response(request, card_of(facts))


class Publish(APIView):
    @extend_schema(request=PublishSerializer, responses={201: PostSerializer})
    def post(self, request: MemberApiRequest, pk: int) -> Response:
        race, previewed = (
            race_for(request, pk),
            validated(PublishSerializer, request.data)["preview"],
        )
        post = posts.publish(user=request.user, race=race, previewed=previewed)
        return Response(PostSerializer(post, context={"request": request}).data, 201)


class MyPosts(GenericAPIView):
    serializer_class = PostSerializer

    @extend_schema(operation_id="posts_list", responses=PostSerializer(many=True))
    def get(self, request: MemberApiRequest) -> Response:
        page = self.paginate_queryset(posts.own_posts(request.user))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class OnePost(APIView):
    serializer_class = PostSerializer

    def get(self, request: MemberApiRequest, key: str) -> Response:
        post = posts.post_or_404(request.user, key)
        return Response(PostSerializer(post, context={"request": request}).data)

    def delete(self, request: MemberApiRequest, key: str) -> Response:
        posts.withdraw(user=request.user, key=key)
        return Response(status=204)
