"""The OpenAPI schema, which each web process builds once: it is slow, and anyone may ask."""

from functools import cache
from typing import Any

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularJSONAPIView


@cache
def _schema() -> dict[str, Any]:
    return SchemaGenerator().get_schema(public=True)


class _Generator(SchemaGenerator):
    def get_schema(self, request: Any = None, public: bool = False) -> dict[str, Any]:
        return _schema()


schema = SpectacularJSONAPIView.as_view(authentication_classes=[], generator_class=_Generator)
