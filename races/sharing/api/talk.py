"""Cheers and comments. Each view serves a race and, with a username, one runner's result."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.shapes import validated
from people.access import MemberApiRequest
from races.sharing import cheers, comments
from races.sharing.models import Cheer, Comment
from races.sharing.subjects import subject_for


class CommentSerializer(serializers.ModelSerializer):
    username = serializers.CharField(source="owner.username", read_only=True)
    name = serializers.CharField(source="owner.name", read_only=True)
    runner = serializers.CharField(
        source="entry.user.username",
        read_only=True,
        allow_null=True,
        help_text="Whose result it is on. Null for a comment on the race.",
    )

    class Meta:
        model = Comment
        fields = ["id", "username", "name", "runner", "text", "created_at"]
        read_only_fields = ["created_at"]


class CheerSerializer(serializers.ModelSerializer):
    username = serializers.CharField(source="user.username")
    name = serializers.CharField(source="user.name")

    class Meta:
        model = Cheer
        fields = ["username", "name", "created_at"]


class Comments(GenericAPIView):
    serializer_class = CommentSerializer

    @extend_schema(responses=CommentSerializer(many=True))
    def get(self, request: MemberApiRequest, pk: int, username: str | None = None) -> Response:
        """Newest first. A race's comments include those on its results."""
        found = comments.comments_on(request.user, subject_for(request, pk, username))
        page = self.paginate_queryset(found)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(responses={201: CommentSerializer})
    def post(self, request: MemberApiRequest, pk: int, username: str | None = None) -> Response:
        subject = subject_for(request, pk, username)
        text = validated(CommentSerializer, request.data)["text"]
        comment = comments.add_comment(user=request.user, subject=subject, text=text)
        return Response(CommentSerializer(comment).data, 201)


class OneComment(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: MemberApiRequest, pk: int) -> Response:
        comments.delete_comment(user=request.user, pk=pk)
        return Response(status=204)


class Cheers(GenericAPIView):
    serializer_class = CheerSerializer

    @extend_schema(responses=CheerSerializer(many=True))
    def get(self, request: MemberApiRequest, pk: int, username: str | None = None) -> Response:
        found = cheers.cheers_for(request.user, subject_for(request, pk, username))
        page = self.paginate_queryset(found)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(request=None, responses={204: None})
    def post(self, request: MemberApiRequest, pk: int, username: str | None = None) -> Response:
        """Repeating it is harmless."""
        cheers.cheer(user=request.user, subject=subject_for(request, pk, username))
        return Response(status=204)

    def delete(self, request: MemberApiRequest, pk: int, username: str | None = None) -> Response:
        cheers.take_back(user=request.user, subject=subject_for(request, pk, username))
        return Response(status=204)
