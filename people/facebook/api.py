from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from people import selectors
from people.access import MemberApiRequest
from people.api.members import MemberSerializer
from people.facebook import connections
from people.facebook.models import Connection
from people.facebook.selectors import facebook_friend_ids
from people.models import User


class FacebookConnectionSerializer(serializers.ModelSerializer):
    class Meta:
        model = Connection
        fields = ["state", "synced_at"]


class OwnConnection(generics.RetrieveDestroyAPIView):
    """Connecting takes a browser."""

    serializer_class = FacebookConnectionSerializer

    def get_object(self) -> Connection:
        return get_object_or_404(Connection, user=self.request.user)

    def perform_destroy(self, instance: Connection) -> None:
        connections.disconnect(user=instance.user)


class Refresh(APIView):
    @extend_schema(request=None, responses={202: None})
    def post(self, request: MemberApiRequest) -> Response:
        connections.refresh(user=request.user)
        return Response(status=202)


class Friends(generics.ListAPIView):
    request: MemberApiRequest
    serializer_class = MemberSerializer

    def get_queryset(self) -> QuerySet[User]:
        user = self.request.user
        return selectors.listed(user, facebook_friend_ids(user))
