"""Getting into an account as a person does."""

import time

from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value

from tests.support.running_site import PASSWORD


def sign_up(client, username, email="", **request):
    fields = {"username": username, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", fields, **request)


def log_in(client, login, password=PASSWORD, **request):
    return client.post("/accounts/login/", {"login": login, "password": password}, **request)


def logged_in_as(client):
    return client.get("/api/user/profile/").json().get("username")


def authenticator_code(secret, steps_ahead=0):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30 + steps_ahead))
