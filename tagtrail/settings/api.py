"""The REST API and its schema."""

from django.core.exceptions import ImproperlyConfigured

from common.core.rates import parse_rate
from tagtrail.settings.site import VERSION, env

API_RATE = env.str("TAGTRAIL_API_RATE", "") or "6000/min"
try:
    parse_rate(API_RATE)
except ValueError as error:
    raise ImproperlyConfigured(f"TAGTRAIL_API_RATE: {error}") from None

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "people.tokens.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["common.api.parts.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "common.api.parts.Pagination",
    "DEFAULT_THROTTLE_CLASSES": ["common.api.parts.Throttle"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "common.api.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Tagtrail API",
    "DESCRIPTION": "Send `Authorization: Token KEY`. Make a key under Settings.",
    "VERSION": VERSION,
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "ENUM_NAME_OVERRIDES": {
        "PagePostKind": "races.sharing.models.PagePost.Kind",
        "Switch": "bookmarks.upkeep.models.Switch",
        "Visibility": "people.visibility.Visibility",
    },
}
