import re
from io import StringIO

import pytest
import time_machine
from allauth.mfa.models import Authenticator
from django.core.management import CommandError, call_command
from django.utils import timezone

from people.models import ApiToken, User
from tests.support.accounts import authenticator_code, log_in, logged_in_as, sign_up
from tests.support.running_site import PASSWORD

NEW_PASSWORD = {"password1": "a brand new phrase", "password2": "a brand new phrase"}


def run(*arguments):
    call_command(*arguments, stdout=(printed := StringIO()))
    return printed.getvalue().strip()


def turn_on_two_factor(client):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    client.post("/accounts/2fa/totp/activate/", {"code": authenticator_code(secret)})
    return secret


def test_with_no_mail_server_a_command_gives_a_link_that_works_once(visit, owner):
    client = visit(None)
    assert "reset_link" in client.get("/accounts/password/reset/").text
    link = run("reset_link", "Olive")
    client.post(client.get(link).url, NEW_PASSWORD)

    log_in(client, "olive", NEW_PASSWORD["password1"])
    assert logged_in_as(client) == "olive"
    assert "no longer works" in visit(None).get(link, follow=True).text


def test_with_no_mail_server_nothing_claims_to_have_sent_mail(visit, run_jobs, mailoutbox):
    page = sign_up(visit(None), "nina", "nina@example.org", follow=True)
    run_jobs()
    assert not list(page.context["messages"])
    assert not mailoutbox


def test_mailed_links_work_and_ignore_the_host_header(visit, outbox, run_jobs, settings):
    settings.ALLOWED_HOSTS = ["*"]
    sign_up(visit(None), "nina", "nina@example.org", HTTP_HOST="other.example")
    run_jobs()
    for address in ("nina@example.org", "nobody@example.org"):
        asked = visit(None).post(
            "/accounts/password/reset/", {"email": address}, HTTP_HOST="other.example"
        )
        assert asked.url == "/accounts/password/reset/done/"
    run_jobs()

    assert [mail.to for mail in outbox] == [["nina@example.org"]] * 2
    assert not any("other.example" in str(mail.message()) for mail in outbox)
    confirm, reset = (re.search(r"https://links.example.org(\S+)", mail.body)[1] for mail in outbox)
    client = visit(None)
    client.post(confirm)
    assert User.objects.get().emailaddress_set.get().verified
    client.post(client.get(reset).url, NEW_PASSWORD)
    log_in(client, "nina@example.org", NEW_PASSWORD["password1"])
    assert logged_in_as(client) == "nina"


def test_overlong_logins_and_addresses_are_refused_with_the_limit(visit):
    assert "at most 254" in log_in(visit(None), "x" * 100_000).text
    assert "at most 254" in sign_up(visit(None), "nina", "x" * 290 + "@example.org").text


def test_guessing_one_password_is_stopped_from_any_address(visit, owner):
    for attempt in range(5):
        log_in(visit(None), "olive", "wrong", REMOTE_ADDR=f"203.0.113.{attempt}")
    assert "Too many failed logins" in log_in(visit(None), "Olive").text


def test_behind_a_proxy_one_guesser_does_not_lock_out_the_rest(visit, owner, settings):
    settings.HTTPS = True
    with time_machine.travel(timezone.now(), tick=False):
        for n in range(11):
            page = log_in(visit(None), f"x{n}", HTTP_X_FORWARDED_FOR=f"192.0.2.{n}, 203.0.113.9")
        assert "Too many failed logins" in page.text
        assert log_in(visit(None), "olive", HTTP_X_FORWARDED_FOR="203.0.113.10").url == "/"


def test_two_factor_login_needs_the_code_and_keeps_its_secret_encrypted(visit, owner):
    secret = turn_on_two_factor(visit(owner))
    assert secret not in str(list(Authenticator.objects.values()))

    client = visit(None)
    assert log_in(client, "olive").url == "/accounts/2fa/authenticate/"
    client.post("/accounts/2fa/authenticate/", {"code": "abcdef"})
    assert logged_in_as(client) is None
    client.post("/accounts/2fa/authenticate/", {"code": authenticator_code(secret, 1)})
    assert logged_in_as(client) == "olive"
    assert "10 left" in client.get("/accounts/2fa/").text


def test_guessing_codes_is_stopped(visit, owner):
    secret = turn_on_two_factor(visit(owner))
    log_in(client := visit(None), "olive")
    for code in [*["abcdef"] * 5, authenticator_code(secret, 1)]:
        client.post("/accounts/2fa/authenticate/", {"code": code})
    assert logged_in_as(client) is None


def test_the_admins_login_page_logs_nobody_in(visit, moderator, make_user, owner):
    turn_on_two_factor(visit(moderator))
    credentials = {"username": "ada", "password": PASSWORD}
    for before in (None, make_user("stan", is_staff=True), owner):
        client = visit(before)
        client.post("/admin/login/", credentials)
        assert logged_in_as(client) == (before and before.username)
    assert visit(None).get("/admin/login/?next=/admin/").url == "/accounts/login/?next=/admin/"
    assert visit(owner).get("/admin/", follow=True).status_code == 403


def test_a_reset_link_ends_two_factor_login_only_when_asked(visit, owner):
    turn_on_two_factor(visit(owner))
    client = visit(None)
    client.post(client.get(run("reset_link", "olive")).url, NEW_PASSWORD)
    log_in(client, "olive", NEW_PASSWORD["password1"])
    assert logged_in_as(client) is None

    run("reset_link", "olive", "--end-two-factor")
    assert log_in(visit(None), "olive", NEW_PASSWORD["password1"]).url == "/"


def test_changing_the_address_asks_for_the_password(visit, owner):
    change = {"email": "new@example.org", "action_add": ""}
    assert "reauthenticate" in visit(owner).post("/accounts/email/", change).url
    assert not owner.emailaddress_set.exists()


def test_the_token_command_makes_all_or_nothing(client, owner):
    with pytest.raises(CommandError, match="no member named 'nina'"):
        run("token", "olive", "nina")
    with pytest.raises(CommandError, match="'a/b' will not do"):
        run("token", "--create", "nina", "a/b")
    assert (ApiToken.objects.count(), User.objects.count()) == (0, 1)

    lines = run("token", "--create", "olive", "nina").splitlines()
    for name, line in zip(["olive", "nina"], lines, strict=True):
        printed, key = line.split("\t")
        profile = client.get("/api/user/profile/", HTTP_AUTHORIZATION=f"Token {key}").json()
        assert printed == profile["username"] == name


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner(
    client, visit, api, owner, stranger
):
    key = visit(owner).post("/settings/tokens/", {"name": "Phone"}).context["key"]
    assert key not in visit(owner).get("/settings/tokens/").text
    assert key not in str(list(ApiToken.objects.values()))

    def status():
        return client.get("/api/user/profile/", HTTP_AUTHORIZATION=f"Token {key}").status_code

    pk = owner.api_tokens.get().pk
    assert visit(stranger).post(f"/settings/tokens/{pk}/revoke/").status_code == 404
    assert api(stranger).delete(f"/api/user/tokens/{pk}/").status_code == 404
    assert status() == 200
    visit(owner).post(f"/settings/tokens/{pk}/revoke/")
    assert status() == 401
