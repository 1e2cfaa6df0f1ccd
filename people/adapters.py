"""How django-allauth behaves on this site."""

from typing import Any
from urllib.parse import urlencode

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.core.validators import MaxLengthValidator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from common.core.text import one_line
from common.limits import client_address
from people import encryption, invitations, tasks
from people.accounts import MAX_ADDRESS_LENGTH
from people.models import User


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That username and password do not match.",
        "email_password_mismatch": "That address and password do not match.",
        "too_many_login_attempts": "Too many failed logins. Try again in five minutes.",
        "username_taken": "That username is taken.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return invitations.may_sign_up(request)

    def clean_email(self, email: str) -> str:
        # allauth's forms take more than its columns hold.
        MaxLengthValidator(MAX_ADDRESS_LENGTH)(email)
        return email

    def save_user(
        self, request: HttpRequest, user: User, form: BaseForm, commit: bool = True
    ) -> User:
        super().save_user(request, user, form, commit=False)
        user.display_name = one_line(form.cleaned_data.get("display_name", ""))
        invitations.admit(user=user, request=request)
        return user

    def post_login(self, request: HttpRequest, user: User, **details: Any) -> HttpResponse:
        response = super().post_login(request, user, **details)
        if user.must_choose_visibility:
            return redirect(f"{reverse('welcome')}?{urlencode({'next': response['Location']})}")
        return response

    def is_safe_url(self, url: str) -> bool:
        try:
            return super().is_safe_url(url)
        except ValueError:  # allauth lets a malformed address raise.
            return False

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def is_reauthentication_required(self, *, app: str, **details: Any) -> bool:
        # A member who only ever logged in with Facebook has nothing to be asked for.
        can_be_asked = bool(self.get_reauthentication_methods(self.request.user))
        return can_be_asked and super().is_reauthentication_required(app=app, **details)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("security")

    def get_email_verification_redirect_url(self, email_address: EmailAddress) -> str:
        return reverse("security")

    def should_send_confirmation_mail(
        self, request: HttpRequest, email_address: EmailAddress, signup: bool
    ) -> bool:
        return settings.SENDS_MAIL

    # The worker sends these, so a slow mail server neither fails a request nor, by its
    # delay, tells a stranger that an address is a member's.
    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: EmailConfirmationHMAC, signup: bool
    ) -> None:
        tasks.mail_confirmation_link.enqueue(emailconfirmation.email_address.pk)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        tasks.mail_reset_link.enqueue(f"{user.pk}:{email}")


class TwoFactorAdapter(DefaultMFAAdapter):
    def get_totp_label(self, user: User) -> str:
        return user.username

    def encrypt(self, text: str) -> str:
        return encryption.encrypt(text)

    def decrypt(self, encrypted_text: str) -> str:
        return encryption.decrypt(encrypted_text)
