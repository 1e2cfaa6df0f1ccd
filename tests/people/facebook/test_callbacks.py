import pytest
from allauth.socialaccount.models import SocialAccount
from django.test import Client

from people.facebook.models import Connection, FacebookFriend
from tests.support.graph import signed_request

OLIVE = {"algorithm": "HMAC-SHA256", "user_id": "olive", "issued_at": 1_798_000_000}


@pytest.fixture
def meta(owner, stranger, connect, run_jobs):
    connect(owner, friends=["sam"])
    connect(stranger, friends=["olive"])
    run_jobs()

    def call(route, signed):
        client = Client(enforce_csrf_checks=True)
        return client.post(f"/accounts/facebook/{route}/", {"signed_request": signed})

    return call


def test_deletion_erases_one_persons_data_and_has_a_status_page(meta, client, stranger):
    for _ in range(2):
        reply = meta("delete", signed_request(OLIVE)).json()
    assert reply["confirmation_code"].isalnum()
    assert reply["confirmation_code"] in client.get(reply["url"]).text
    assert client.get(f"/accounts/facebook/deleted/{'0' * 28}/").status_code == 404
    assert Connection.objects.get().user == SocialAccount.objects.get().user == stranger
    assert not FacebookFriend.objects.exists()


def test_deauthorizing_forgets_token_and_friends_but_leaves_the_way_in(meta, owner):
    assert meta("deauthorize", signed_request(OLIVE)).status_code == 200
    assert Connection.objects.get(user=owner).encrypted_token == ""
    assert not FacebookFriend.objects.exists()
    assert SocialAccount.objects.filter(user=owner).exists()


@pytest.mark.parametrize("route", ["delete", "deauthorize"])
def test_what_is_not_rightly_signed_changes_nothing(meta, route):
    signature = signed_request(OLIVE | {"user_id": "sam"}).partition(".")[0]
    for signed in (
        "",
        "no dot",
        "é.é",
        signed_request(OLIVE, secret="another app's"),
        f"{signature}.{signed_request(OLIVE).partition('.')[2]}",
        signed_request([]),
        signed_request(OLIVE | {"algorithm": "none"}),
        signed_request({"algorithm": "HMAC-SHA256"}),
    ):
        assert meta(route, signed).status_code == 400
    assert FacebookFriend.objects.count() == 2
