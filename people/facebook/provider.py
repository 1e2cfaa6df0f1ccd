"""allauth's Facebook provider, with our Graph adapter and encrypted tokens."""

from typing import Any

from allauth.socialaccount.models import SocialApp, SocialLogin, SocialToken
from allauth.socialaccount.providers.facebook.provider import FacebookProvider
from allauth.socialaccount.providers.facebook.views import FacebookOAuth2Adapter
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from common.responses import absolute_url
from people.encryption import encrypt
from people.facebook import graph


class OAuthAdapter(FacebookOAuth2Adapter):
    @property
    def authorize_url(self) -> str:
        return f"{settings.FACEBOOK_WEB_URL}/{settings.FACEBOOK_GRAPH_VERSION}/dialog/oauth"

    @property
    def access_token_url(self) -> str:
        return f"{settings.FACEBOOK_GRAPH_URL}/{settings.FACEBOOK_GRAPH_VERSION}/oauth/access_token"

    def get_callback_url(self, request: HttpRequest, app: SocialApp) -> str:
        return absolute_url(reverse("facebook_callback"), request)

    def complete_login(
        self, request: HttpRequest, app: SocialApp, token: SocialToken, **kwargs: Any
    ) -> SocialLogin:
        try:
            profile = graph.read_profile(token.token)
        except graph.GraphError as error:
            raise OAuth2Error(str(error)) from None
        # At once, as an unfinished sign-up waits in the session table.
        token.token = encrypt(token.token)
        return self.get_provider().sociallogin_from_response(request, profile)


class Provider(FacebookProvider):
    oauth2_adapter_class = OAuthAdapter


# allauth looks for this in each installed app.
provider_classes = [Provider]
