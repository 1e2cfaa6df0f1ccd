"""Signing up, logging in, mail and Facebook."""

import re
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from tagtrail.settings.site import BASE_URL, env

AUTH_USER_MODEL = "people.User"
ACCOUNT_APPS = [
    "people.facebook",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
]
ACCOUNT_MIDDLEWARE = [
    "allauth.account.middleware.AccountMiddleware",
    "people.middleware.TimeZoneMiddleware",
]
AUTHENTICATION_BACKENDS = ["people.sessions.AuthenticationBackend"]
SESSION_ENGINE = "people.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SIGNUP_IS_STATED = bool(env.str("TAGTRAIL_SIGNUP", "").strip())

ACCOUNT_ADAPTER = "people.adapters.AccountAdapter"
ACCOUNT_FORMS = {"login": "people.forms.LoginForm", "signup": "people.forms.SignupForm"}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_USERNAME_VALIDATORS = "people.accounts.USERNAME_VALIDATORS"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# No form says whether an address is a member's, and an unconfirmed claim to one blocks nobody.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_RATE_LIMITS = {
    "login": "60/m/ip",
    "login_failed": "10/m/ip,5/5m/key",
    "signup": "20/m/ip,200/d/ip",
    "reset_password": "20/m/ip,5/h/key",
    "manage_email": "10/h/user",
}
MFA_ADAPTER = "people.adapters.TwoFactorAdapter"
MFA_TOTP_ISSUER = "Tagtrail"
MFA_TOTP_TOLERANCE = 1
# A site with no mail server can confirm no address.
MFA_ALLOW_UNVERIFIED_EMAIL = True

# The release of linkding whose API ours follows. Its clients check it.
LINKDING_API_LEVEL = "1.46.2"

# What members can report. Each model has `objects.visible_to`, `owner` and `take_down`.
REPORTABLE = {
    "bookmark": "bookmarks.Bookmark",
    "race": "races.Race",
    "comment": "sharing.Comment",
    "post": "sharing.Post",
}

_mail_url = env.str("EMAIL_URL", "").strip()
SENDS_MAIL = bool(_mail_url)
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
if SENDS_MAIL:
    # Not `consolemail`, which would put password-reset links in the log.
    if urlsplit(_mail_url).scheme not in ("smtp", "smtps", "smtp+tls", "smtp+ssl", "filemail"):
        raise ImproperlyConfigured(
            "EMAIL_URL must start with smtp://, smtp+tls://, smtp+ssl:// or filemail://."
        )
    try:
        _mail = env.email_url_config(_mail_url)
    except ValueError:
        raise ImproperlyConfigured(
            "EMAIL_URL has a wrong port, or a password that needs percent-encoding."
        ) from None
    globals().update({name: value for name, value in _mail.items() if value})
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = (
    env.str("TAGTRAIL_MAIL_FROM", "") or f"Tagtrail <tagtrail@{urlsplit(BASE_URL).hostname}>"
)


def _pair(first: str, second: str) -> tuple[str, str]:
    values = env.str(first, "").strip(), env.str(second, "").strip()
    if any(values) and not all(values):
        raise ImproperlyConfigured(f"Set both {first} and {second}, or neither.")
    return values


FACEBOOK_APP_ID, FACEBOOK_APP_SECRET = _pair("FACEBOOK_APP_ID", "FACEBOOK_APP_SECRET")
FACEBOOK_PAGE_ID, FACEBOOK_PAGE_TOKEN = _pair("FACEBOOK_PAGE_ID", "FACEBOOK_PAGE_TOKEN")
# A Page's token often comes from another app than the one that members log in with.
FACEBOOK_PAGE_APP_SECRET = env.str("FACEBOOK_PAGE_APP_SECRET", "").strip()
FACEBOOK_GRAPH_VERSION = env.str("FACEBOOK_GRAPH_VERSION", "").strip() or "v26.0"
if not re.fullmatch(r"v\d+\.\d+", FACEBOOK_GRAPH_VERSION):
    raise ImproperlyConfigured("FACEBOOK_GRAPH_VERSION must look like v26.0.")
FACEBOOK_GRAPH_URL = env.str("FACEBOOK_GRAPH_URL", "") or "https://graph.facebook.com"
FACEBOOK_WEB_URL = env.str("FACEBOOK_WEB_URL", "") or "https://www.facebook.com"
FACEBOOK_TIMEOUT = 10
# The login form redirects to Facebook, which may pass it on to its site for phones.
FORM_ACTION_HOSTS = [FACEBOOK_WEB_URL, "https://*.facebook.com"] if FACEBOOK_APP_ID else []

SOCIALACCOUNT_ADAPTER = "people.facebook.login.SocialAdapter"
SOCIALACCOUNT_FORMS = {"signup": "people.facebook.login.SignupForm"}
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_PROVIDERS = {"facebook": {"SCOPE": ["email", "user_friends"]}}
