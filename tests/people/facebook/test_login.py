import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib.sessions.models import Session

from people import invitations
from people.facebook.models import Connection
from people.models import User
from tests.support.accounts import logged_in_as
from tests.support.graph import HTML_502
from tests.support.running_site import PASSWORD

SIGNUP = "/accounts/facebook/signup/"


@pytest.fixture
def go_through_facebook(facebook):
    def go(client, query="", **fields):
        dialog = client.post(f"/accounts/facebook/login/{query}", fields).url
        assert dialog.startswith(f"{facebook.url}/v26.0/dialog/oauth?")
        return client.get(facebook.approve(dialog), follow=True)

    return go


def test_with_no_app_there_is_no_button_and_no_route(visit, owner):
    assert "Facebook" not in visit(None).get("/accounts/login/").text
    assert "Facebook" not in visit(owner).get("/settings/").text
    for route in ("login", "login/callback", "login/token", "delete", "deauthorize"):
        assert visit(None).post(f"/accounts/facebook/{route}/").status_code == 404


def test_a_newcomer_signs_up_then_logs_in_and_no_token_is_readable(
    visit, facebook, go_through_facebook, run_jobs
):
    def stored():
        sessions = [row.get_decoded() for row in Session.objects.all()]
        return str([sessions, *(list(m.objects.values()) for m in (Connection, SocialAccount))])

    facebook.add_person("7", "Nina Nøkk", email="nina@example.org")
    client = visit(None)
    assert "Nina Nøkk" in go_through_facebook(client).text
    (token,) = facebook.tokens
    assert token not in stored()
    client.post(SIGNUP, {"username": "nina", "display_name": "Nina", "email": ""})
    run_jobs()

    nina = User.objects.get()
    assert (nina.name, nina.email, nina.facebook.state) == ("Nina", "", "synced")
    assert not EmailAddress.objects.exists()
    assert token not in stored()
    assert not SocialToken.objects.exists()
    go_through_facebook(again := visit(None))
    assert logged_in_as(again) == "nina"
    assert again.get("/accounts/password/set/").status_code == 200


def test_facebooks_address_never_opens_a_members_account(
    visit, owner, facebook, go_through_facebook
):
    EmailAddress.objects.create(user=owner, email="olive@example.org", verified=True, primary=True)
    facebook.add_person("7", "Eve", email="olive@example.org")
    go_through_facebook(client := visit(None))
    assert logged_in_as(client) is None
    client.post(SIGNUP, {"username": "eve", "email": "olive@example.org"})
    assert logged_in_as(client) == "eve"
    assert EmailAddress.objects.get(verified=True).user == owner


def test_facebook_needs_an_invitation_too(visit, owner, facebook, go_through_facebook, settings):
    settings.SIGNUP = "invite"
    facebook.add_person("7", "Nina")
    client = visit(None)
    assert "By invitation only" in go_through_facebook(client).text
    client.get(invitations.invite(inviter=owner))
    go_through_facebook(client)
    client.post(SIGNUP, {"username": "nina"})
    assert logged_in_as(client) == "nina"
    assert not invitations.usable().exists()


def test_facebook_does_not_skip_the_second_factor(visit, owner, connect, go_through_facebook):
    connect(owner)
    TOTP.activate(owner, generate_totp_secret())
    assert "One more step" in go_through_facebook(client := visit(None)).text
    assert logged_in_as(client) is None


def test_a_member_connects_after_their_password_and_disconnects(
    visit, owner, facebook, go_through_facebook, run_jobs
):
    facebook.add_person("7", "Olive")
    go_through_facebook(client := visit(owner), process="connect")
    assert not Connection.objects.exists()
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    run_jobs()
    assert (owner.facebook.uid, owner.facebook.state) == ("7", "synced")

    facebook.add_person("8", "Another")
    assert "another Facebook account" in go_through_facebook(client, process="connect").text
    client.post("/settings/facebook/disconnect/")
    assert not Connection.objects.exists()
    assert not SocialAccount.objects.exists()


def test_one_facebook_account_serves_one_member(
    visit, owner, stranger, connect, go_through_facebook
):
    connect(owner)
    assert "another member" in go_through_facebook(visit(stranger), process="connect").text
    assert Connection.objects.get().user == owner


def test_the_only_way_in_cannot_be_disconnected(api, stranger, connect):
    connect(stranger)
    assert "Set a password" in api(stranger).delete("/api/facebook/").json()["detail"]
    assert Connection.objects.exists()


def test_a_refused_permission_can_be_asked_for_again(
    visit, stranger, connect, go_through_facebook, run_jobs
):
    connect(stranger, refuses={"user_friends"})
    run_jobs()
    client = visit(stranger)
    assert "?action=rerequest" in client.get("/settings/facebook/").text
    go_through_facebook(client, "?action=rerequest", process="connect")
    run_jobs()
    assert Connection.objects.get().state == "synced"


@pytest.mark.parametrize("fault", [190, 4, HTML_502])
@pytest.mark.parametrize("edge", ["access_token", "me"])
def test_a_failing_facebook_gives_a_plain_page(visit, facebook, go_through_facebook, edge, fault):
    facebook.add_person("7", "Nina")
    facebook.fail(edge, fault)
    assert "Facebook did not log you in" in go_through_facebook(visit(None)).text


def test_cancelling_and_anothers_callback_log_nobody_in(visit, owner, facebook, connect):
    connect(owner)
    client, other = visit(None), visit(None)
    dialog = client.post("/accounts/facebook/login/").url
    assert "did not log you in" in other.get(facebook.approve(dialog)).text
    assert "You cancelled" in client.get(facebook.cancel(dialog), follow=True).text
    assert logged_in_as(client) is logged_in_as(other) is None
