"""Apps, middleware, templates, static files and browser security."""

import hashlib
from typing import Any

from csp.constants import NONE, SELF

from tagtrail.settings.accounts import ACCOUNT_APPS, ACCOUNT_MIDDLEWARE, FORM_ACTION_HOSTS
from tagtrail.settings.site import ASSETS_DIR, BASE_URL, DATA_DIR, DEBUG, HTTPS, VERSION

INSTALLED_APPS = [
    "tagtrail",
    "recommender",
    "recommender.tags",
    "bookmarks",
    "bookmarks.capture",
    "bookmarks.reader",
    "bookmarks.transfer",
    "bookmarks.upkeep",
    "races",
    "races.sharing",
    "races.training",
    "people",
    *ACCOUNT_APPS,
    "common",
    # The URL table finds the admin modules, so that commands start without them.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "csp",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "common.middleware.RefusalMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    *ACCOUNT_MIDDLEWARE,
]

ROOT_URLCONF = "tagtrail.urls"
WSGI_APPLICATION = "tagtrail.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "template_partials.templatetags.partials",
                "common.templatetags.site",
            ],
        },
    }
]
FORM_RENDERER = "common.forms.Renderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

STATICFILES_DIRS = [ASSETS_DIR / "static"]
_fingerprint = hashlib.sha256(VERSION.encode())
for _file in sorted(STATICFILES_DIRS[0].rglob("*.*")):
    _fingerprint.update(_file.read_bytes())
# The address changes with the files, so browsers keep them for good and nothing is collected.
STATIC_URL = f"/static/{_fingerprint.hexdigest()[:8]}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

MEDIA_ROOT = DATA_DIR / "files"
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 20

CONTENT_SECURITY_POLICY: dict[str, Any] = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
        "form-action": [SELF, *FORM_ACTION_HOSTS],
    }
}
CSRF_FAILURE_VIEW = "tagtrail.errors.stale_form"
CSRF_TRUSTED_ORIGINS = [BASE_URL]
SESSION_COOKIE_AGE = 90 * 24 * 3600
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
