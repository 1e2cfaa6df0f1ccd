from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookmarks.core.formats.writing import WRITERS
from bookmarks.transfer import services
from bookmarks.transfer.exporting import export_response
from bookmarks.transfer.models import Import, Remark
from common.api.shapes import validated
from people.access import MemberApiRequest


class UploadSerializer(serializers.Serializer):
    file = serializers.FileField()
    keep_visibility = serializers.BooleanField(
        default=False, help_text="Share what the file marks as shared. Otherwise all is private."
    )


class ImportSerializer(serializers.ModelSerializer):
    percent = serializers.IntegerField(allow_null=True, read_only=True)

    class Meta:
        model = Import
        exclude = ["owner", "upload"]


class ImportRemarkSerializer(serializers.ModelSerializer):
    class Meta:
        model = Remark
        exclude = ["id", "source"]


class ImportViewSet(viewsets.ReadOnlyModelViewSet):
    """Your imports, newest first."""

    request: MemberApiRequest
    queryset = Import.objects.none()
    serializer_class = ImportSerializer
    parser_classes = [MultiPartParser]
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[Import]:
        return Import.objects.filter(owner=self.request.user).order_by("-pk")

    @extend_schema(request=UploadSerializer, responses={202: ImportSerializer})
    def create(self, request: MemberApiRequest) -> Response:
        """Queues a file in any known format. Poll it until `state` is `done` or `failed`."""
        sent = validated(UploadSerializer, request.data)
        source = services.upload_import(owner=request.user, name=sent["file"].name, **sent)
        return Response(ImportSerializer(source).data, status.HTTP_202_ACCEPTED)

    @extend_schema(responses=ImportRemarkSerializer(many=True))
    @action(detail=True)
    def remarks(self, request: MemberApiRequest, pk: str) -> Response:
        """Each entry that was skipped, changed or merged, and why, in file order."""
        remarks = self.paginate_queryset(self.get_object().remarks.order_by("position", "pk"))
        return self.get_paginated_response(ImportRemarkSerializer(remarks, many=True).data)

    @extend_schema(request=None, responses={202: ImportSerializer})
    @action(detail=True, methods=["post"])
    def undo(self, request: MemberApiRequest, pk: str) -> Response:
        """Cancels the import, or takes it back. Bookmarks that you have edited since stay."""
        source = services.undo_import(owner=request.user, pk=int(pk))
        return Response(ImportSerializer(source).data, status.HTTP_202_ACCEPTED)


class ExportView(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # The address chooses the format, whatever the Accept header says.
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(
        parameters=[OpenApiParameter("kind", location="path", enum=list(WRITERS))],
        responses={
            (200, writer.content_type.partition(";")[0]): (
                {"type": "array", "items": {"type": "object"}}
                if kind == "json"
                else OpenApiTypes.STR
            )
            for kind, writer in WRITERS.items()
        },
    )
    def get(self, request: MemberApiRequest, kind: str) -> StreamingHttpResponse:
        """Your whole library as a file, with its archive and private notes."""
        return export_response(request, owner=request.user, kind=kind)
