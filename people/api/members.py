from collections.abc import Callable

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.shapes import validated
from people import selectors, ties
from people.access import MemberApiRequest, member_or_404
from people.models import User


class MemberSerializer(serializers.ModelSerializer):
    name = serializers.CharField(read_only=True)
    is_friend = serializers.BooleanField(read_only=True)
    is_followed = serializers.BooleanField(read_only=True, help_text="You follow them.")
    is_asked = serializers.BooleanField(read_only=True, help_text="You asked to be friends.")
    is_asking = serializers.BooleanField(read_only=True, help_text="They asked to be friends.")

    class Meta:
        model = User
        fields = ["id", "username", "name", "bio"]
        fields += ["is_friend", "is_followed", "is_asked", "is_asking"]


class MemberQuery(serializers.Serializer):
    q = serializers.CharField(default="", allow_blank=True, help_text="Part of a name.")
    list = serializers.ChoiceField(list(selectors.LISTS), required=False, help_text="One of yours.")


@extend_schema(parameters=[MemberQuery])
class Members(generics.ListAPIView):
    request: MemberApiRequest
    serializer_class = MemberSerializer

    def get_queryset(self) -> QuerySet[User]:
        query = validated(MemberQuery, self.request.query_params)
        select = selectors.LISTS[query["list"]] if "list" in query else selectors.listed
        return selectors.named(select(self.request.user), query["q"])


class Member(generics.RetrieveAPIView):
    serializer_class = MemberSerializer

    def get_object(self) -> User:
        return member_or_404(self.request.user, self.kwargs["username"])


class MemberFriends(generics.ListAPIView):
    request: MemberApiRequest
    serializer_class = MemberSerializer

    def get_queryset(self) -> QuerySet[User]:
        viewer = self.request.user
        return selectors.friends_of(member_or_404(viewer, self.kwargs["username"]), viewer)


class ChangeTie(APIView):
    @extend_schema(request=None, responses=MemberSerializer)
    def post(
        self, request: MemberApiRequest, username: str, service: Callable[..., None]
    ) -> Response:
        """Repeating it is harmless. Answers with how the member now stands to you."""
        service(user=request.user, other=member_or_404(request.user, username))
        return Response(MemberSerializer(member_or_404(request.user, username)).data)


@extend_schema(request=None, responses={204: None})
class Block(APIView):
    def post(self, request: MemberApiRequest, username: str) -> Response:
        user = request.user
        if not selectors.blocked_by(user).filter(username=username).exists():
            ties.block(user=user, other=member_or_404(user, username))
        return Response(status=204)


@extend_schema(request=None, responses={204: None})
class Unblock(APIView):
    def post(self, request: MemberApiRequest, username: str) -> Response:
        user = request.user
        blocked = get_object_or_404(selectors.blocked_by(user), username=username)
        ties.unblock(user=user, other=blocked)
        return Response(status=204)
