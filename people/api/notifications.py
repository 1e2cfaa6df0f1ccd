from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.shapes import validated
from people import notifications
from people.access import MemberApiRequest
from people.models import Notification


class NotificationSerializer(serializers.ModelSerializer):
    actor = serializers.CharField(source="actor.username", allow_null=True, read_only=True)

    class Meta:
        model = Notification
        fields = ["id", "kind", "text", "path", "actor", "created_at", "read_at"]


class NotificationQuery(serializers.Serializer):
    unread = serializers.BooleanField(default=False, help_text="Only those not yet read.")


@extend_schema(parameters=[NotificationQuery])
class Notifications(generics.ListAPIView):
    request: MemberApiRequest
    serializer_class = NotificationSerializer

    def get_queryset(self) -> QuerySet[Notification]:
        user = self.request.user
        only_unread = validated(NotificationQuery, self.request.query_params)["unread"]
        rows = notifications.unread(user) if only_unread else user.notifications.all()
        return rows.select_related("actor").order_by("-created_at", "-pk")


class MarkReadSerializer(serializers.Serializer):
    ids = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1),
        max_length=1000,
        required=False,
        help_text="Leave it out to mark them all.",
    )


class MarkRead(APIView):
    @extend_schema(request=MarkReadSerializer, responses={204: None})
    def post(self, request: MemberApiRequest) -> Response:
        fields = validated(MarkReadSerializer, request.data)
        notifications.mark_read(user=request.user, **fields)
        return Response(status=204)
