"""A member's own settings, tokens and invitations."""

from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import generics, mixins, serializers, viewsets
from rest_framework.response import Response

from common.api.shapes import validated
from common.responses import absolute_url
from people import accounts, invitations
from people.access import MemberApiRequest
from people.models import ApiToken, Invitation, User
from people.tokens import create_own_token


class SettingsSerializer(serializers.ModelSerializer):
    class Meta:
        model = User
        fields = ["username", *accounts.SETTINGS]
        read_only_fields = ["username"]

    def update(self, instance: User, validated_data: dict[str, Any]) -> User:
        accounts.update_settings(user=instance, **validated_data)
        return instance


class Settings(generics.RetrieveUpdateAPIView):
    request: MemberApiRequest
    serializer_class = SettingsSerializer
    http_method_names = ["get", "head", "options", "patch"]

    def get_object(self) -> User:
        return self.request.user


class ProfileSerializer(serializers.Serializer):
    """What linkding's clients ask about. Tagtrail has one way to do each, and says which."""

    username = serializers.CharField()
    default_visibility = serializers.CharField()
    version = serializers.CharField(default=settings.LINKDING_API_LEVEL)
    theme = serializers.CharField(default="auto")
    bookmark_date_display = serializers.CharField(default="relative")
    bookmark_link_target = serializers.CharField(default="_self")
    web_archive_integration = serializers.CharField(default="disabled")
    tag_search = serializers.CharField(default="lax")
    enable_sharing = serializers.BooleanField(default=True)
    enable_public_sharing = serializers.BooleanField(default=True)
    enable_favicons = serializers.BooleanField(default=False)
    display_url = serializers.BooleanField(default=False)
    permanent_notes = serializers.BooleanField(default=False)
    search_preferences = serializers.DictField(default=dict)


class Profile(generics.RetrieveAPIView):
    request: MemberApiRequest
    serializer_class = ProfileSerializer

    def get_object(self) -> User:
        return self.request.user


class OwnRows(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet):
    lookup_value_converter = "int"


class TokenSerializer(serializers.ModelSerializer):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at"]


class Tokens(OwnRows):
    request: MemberApiRequest
    serializer_class = TokenSerializer
    queryset = ApiToken.objects.none()

    def get_queryset(self) -> QuerySet[ApiToken]:
        return self.request.user.api_tokens.order_by("-pk")

    @extend_schema(responses={201: inline_serializer("NewToken", {"key": serializers.CharField()})})
    def create(self, request: MemberApiRequest) -> Response:
        """The key is given this once."""
        key = create_own_token(user=request.user, **validated(TokenSerializer, request.data))
        return Response({"key": key}, status=201)


class InvitationSerializer(serializers.ModelSerializer):
    class Meta:
        model = Invitation
        fields = ["id", "note", "expires_at"]
        read_only_fields = ["expires_at"]


class Invitations(OwnRows):
    request: MemberApiRequest
    serializer_class = InvitationSerializer
    queryset = Invitation.objects.none()

    def get_queryset(self) -> QuerySet[Invitation]:
        return invitations.sent_by(self.request.user)

    @extend_schema(
        responses={201: inline_serializer("NewInvitation", {"url": serializers.CharField()})}
    )
    def create(self, request: MemberApiRequest) -> Response:
        """The link is given this once."""
        fields = validated(InvitationSerializer, request.data)
        path = invitations.invite(inviter=request.user, **fields)
        return Response({"url": absolute_url(path, request)}, status=201)
