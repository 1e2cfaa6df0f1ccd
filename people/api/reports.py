from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.shapes import validated
from people import reports
from people.access import MemberApiRequest
from people.models import Report


class ReportSerializer(serializers.ModelSerializer):
    kind = serializers.ChoiceField(reports.KINDS)
    id = serializers.IntegerField(help_text="Of the thing reported.")

    class Meta:
        model = Report
        fields = ["kind", "id", "reason", "details"]


class Reports(APIView):
    @extend_schema(request=ReportSerializer, responses={204: None})
    def post(self, request: MemberApiRequest) -> Response:
        user, fields = request.user, validated(ReportSerializer, request.data)
        target = reports.target_or_404(user, fields.pop("kind"), fields.pop("id"))
        reports.file_report(reporter=user, target=target, **fields)
        return Response(status=204)
