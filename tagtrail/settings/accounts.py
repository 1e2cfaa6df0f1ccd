"""Signing up and logging in."""

AUTH_USER_MODEL = "people.User"
ACCOUNT_APPS = ["people.facebook", "allauth", "allauth.account"]
ACCOUNT_MIDDLEWARE = [
    "allauth.account.middleware.AccountMiddleware",
    "people.middleware.TimeZoneMiddleware",
]
FORM_ACTION_HOSTS: list[str] = []
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
