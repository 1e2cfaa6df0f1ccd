from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from common.errors import Conflict
from people import accounts, invitations
from people.first_run import first_run_path
from people.models import User
from people.relationships import are_friends
from tests.support.accounts import log_in, logged_in_as, sign_up


@pytest.fixture
def by_invitation(settings):
    settings.SIGNUP = "invite"


def test_a_new_member_is_no_admin_and_is_asked_for_their_default_once(visit):
    client = visit(None)
    assert sign_up(client, "Nina").url == "/welcome/?next=%2F"
    nina = User.objects.get()
    assert (nina.is_staff, nina.is_superuser, nina.default_visibility) == (False, False, "private")
    assert logged_in_as(client) == "Nina"
    assert client.get("/friends/").status_code == 200

    answer = {"default_visibility": "friends", "next": "/friends/"}
    assert client.post("/welcome/", answer).url == "/friends/"
    assert User.objects.get().default_visibility == "friends"
    assert log_in(visit(None), "nina").url == "/"


def test_members_made_otherwise_are_not_asked(visit, owner):
    assert log_in(visit(None), "olive").url == "/"


@pytest.mark.parametrize("name", ["OLIVE", "..", "a/b", "a b", "оlive", "x" * 41, "=1+1"])
def test_a_taken_or_unfit_username_is_refused_and_the_form_keeps_its_text(visit, owner, name):
    page = sign_up(visit(None), name, "nina@example.org")
    assert list(page.context["form"].errors) == ["username"]
    assert "nina@example.org" in page.text
    assert User.objects.count() == 1


def test_signing_up_does_not_reveal_whose_address_is_known(visit):
    for name in ("nina", "noel"):
        assert sign_up(visit(None), name, "same@example.org").url.startswith("/welcome/")


@pytest.mark.parametrize(
    "sign",
    [
        {"HTTP_X_FORWARDED_FOR": "203.0.113.9"},
        {"HTTP_X_FORWARDED_PROTO": "https"},
        {"HTTP_FORWARDED": "for=203.0.113.9"},
        {"HTTP_X_REAL_IP": "203.0.113.9"},
        {"HTTP_VIA": "1.1 proxy"},
        {"SERVER_PROTOCOL": "HTTP/1.0"},
    ],
)
def test_through_a_proxy_signup_is_open_only_if_the_operator_said_so(visit, settings, sign):
    assert "By invitation only" in sign_up(visit(None), "nina", **sign).text
    assert not User.objects.exists()
    settings.SIGNUP_IS_STATED = True
    assert sign_up(visit(None), "nina", **sign).status_code == 302


def test_an_invitation_admits_one_person(visit, owner, by_invitation):
    link = visit(owner).post("/settings/invitations/", {"note": "Nina"}).context["link"]
    first, second = visit(None), visit(None)
    assert "olive invited you" in first.get(link, follow=True).text
    second.get(link)

    sign_up(first, "nina")
    assert "By invitation only" in sign_up(second, "noel").text
    assert visit(None).get(link).status_code == 404
    nina = User.objects.exclude(pk=owner.pk).get()
    assert (nina.username, nina.is_staff, are_friends(owner, nina)) == ("nina", False, False)
    assert owner.notifications.get().text == "nina joined with your invitation."


def test_two_who_race_for_one_invitation_do_not_both_get_it(owner, stranger, friend):
    invitations.invite(inviter=owner)
    seen_by_one, seen_by_other = invitations.usable().get(), invitations.usable().get()
    invitations.redeem(invitation=seen_by_one, user=stranger)
    with pytest.raises(Conflict):
        invitations.redeem(invitation=seen_by_other, user=friend)


def test_invitations_end_with_time_withdrawal_suspension_and_closing(visit, api, owner, settings):
    def works(link):
        return visit(None).get(link).status_code == 302

    link = api(owner).post("/api/invitations/").json()["url"]
    assert works(link)
    with time_machine.travel(timezone.now() + timedelta(days=15)):
        assert not works(link)
    settings.SIGNUP = "closed"
    assert not works(link)
    assert api(owner).post("/api/invitations/").status_code == 400
    settings.SIGNUP = "invite"
    accounts.set_suspended(user_ids=[owner.pk], suspended=True)
    assert not works(link)
    accounts.set_suspended(user_ids=[owner.pk], suspended=False)
    assert works(link)
    (listed,) = api(owner).get("/api/invitations/").json()["results"]
    visit(owner).post(f"/settings/invitations/{listed['id']}/withdraw/")
    assert not works(link)


def test_the_first_run_link_makes_one_admin_even_on_a_closed_site(visit, settings):
    settings.SIGNUP = "closed"
    earlier, link = first_run_path(), first_run_path()
    client, late = visit(None), visit(None)
    late.get(earlier)
    assert "Create the admin account" in client.get(link, follow=True).text
    sign_up(client, "ada")

    assert client.get("/admin/").status_code == 200
    assert "Sign-up is closed" in sign_up(late, "eve").text
    assert visit(None).get(link).status_code == 404
    assert first_run_path() is None


def test_someone_who_signed_up_first_can_still_use_the_first_run_link(visit, owner):
    client, link = visit(owner), first_run_path()
    client.get(link)
    assert client.get("/admin/").status_code == 302
    client.post(link)
    assert client.get("/admin/").status_code == 200


def test_signing_up_is_rate_limited(visit):
    with time_machine.travel(timezone.now(), tick=False):
        pages = [sign_up(visit(None), "") for _ in range(21)]
    assert [page.status_code for page in pages] == [200] * 20 + [429]
    assert "Slow down" in pages[-1].text
