"""For endpoints that answer `{"results": [...]}` without paging."""

from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework import serializers


class LimitQuery(serializers.Serializer):
    limit = serializers.IntegerField(min_value=1, max_value=10_000, default=10)


def results_of(row: type[serializers.Serializer], **more: serializers.Field) -> Any:
    """The schema of such a reply."""
    name = row.__name__.removesuffix("Serializer")
    return inline_serializer(f"{name}Results", {"results": row(many=True), **more})


def validated(shape: type[serializers.Serializer], data: Any, **options: Any) -> dict[str, Any]:
    serializer = shape(data=data, **options)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
