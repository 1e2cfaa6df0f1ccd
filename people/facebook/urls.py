from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.socialaccount import views as allauth_views
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView, OAuth2LoginView
from django.conf import settings
from django.http import Http404
from django.urls import path

from people.facebook import api, callbacks, views
from people.facebook.provider import OAuthAdapter


def needs_app(view: Callable[..., Any]) -> Callable[..., Any]:
    """With no app there is no secret, and anyone could sign a callback."""

    @wraps(view)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        if not settings.FACEBOOK_APP_ID:
            raise Http404
        return view(*args, **kwargs)

    return guarded


# allauth finds its own views by these names.
_accounts: list[tuple[str, Callable[..., Any], str]] = [
    ("login/", OAuth2LoginView.adapter_view(OAuthAdapter), "facebook_login"),
    ("login/callback/", OAuth2CallbackView.adapter_view(OAuthAdapter), "facebook_callback"),
    ("login/cancelled/", allauth_views.login_cancelled, "socialaccount_login_cancelled"),
    ("signup/", allauth_views.signup, "socialaccount_signup"),
    ("deauthorize/", callbacks.deauthorize, "facebook_deauthorize"),
    ("delete/", callbacks.delete_data, "facebook_delete_data"),
]

urlpatterns = [
    *(
        path(f"accounts/facebook/{route}", needs_app(view), name=name)
        for route, view, name in _accounts
    ),
    path(
        "accounts/facebook/deleted/<code>/",
        callbacks.deletion_status,
        name="facebook_deletion_status",
    ),
    path("settings/facebook/", needs_app(views.overview), name="socialaccount_connections"),
    path("settings/facebook/refresh/", needs_app(views.refresh), name="facebook_refresh"),
    path("settings/facebook/disconnect/", needs_app(views.disconnect), name="facebook_disconnect"),
    path("api/facebook/", api.OwnConnection.as_view()),
    path("api/facebook/refresh/", api.Refresh.as_view()),
    path("api/facebook/friends/", api.Friends.as_view()),
]
