"""What a Facebook login does to accounts here."""

from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount import forms as allauth_forms
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect

from people.facebook import connections
from people.facebook.models import Connection
from people.forms import word_signup_fields
from people.models import User


class SocialAdapter(DefaultSocialAccountAdapter):
    def list_apps(self, request: HttpRequest, *args: Any, **kwargs: Any) -> list[SocialApp]:
        app_id, secret = settings.FACEBOOK_APP_ID, settings.FACEBOOK_APP_SECRET
        return [SocialApp(provider="facebook", client_id=app_id, secret=secret)] if app_id else []

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        if sociallogin.is_existing:
            keep_token(sociallogin=sociallogin)
        elif (
            sociallogin.state.get("process") == "connect"
            and Connection.objects.filter(user=request.user.pk or 0).exists()
        ):
            messages.error(request, "That is another Facebook account. Disconnect this one first.")
            raise ImmediateHttpResponse(redirect("socialaccount_connections"))

    def get_signup_form_initial_data(self, sociallogin: SocialLogin) -> dict[str, str]:
        name = sociallogin.account.extra_data.get("name", "")
        return super().get_signup_form_initial_data(sociallogin) | {"display_name": name}

    @transaction.atomic
    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> User:
        # Only the address that the member left in the form is theirs here.
        sociallogin.email_addresses = []
        user = super().save_user(request, sociallogin, form)
        keep_token(sociallogin=sociallogin)
        return user


class SignupForm(allauth_forms.SignupForm):
    display_name = forms.CharField(label="Name (optional)", max_length=80, required=False)
    field_order = ["username", "display_name", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        word_signup_fields(self.fields)


def keep_token(*, sociallogin: SocialLogin, **signal_details: Any) -> None:
    connections.connect(
        user=sociallogin.user, uid=sociallogin.account.uid, encrypted_token=sociallogin.token.token
    )
