from datetime import timedelta

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from people import accounts, ties
from people.notifications import mark_read, notify


def tell(user, key, text="News", actor=None):
    notify([user.pk], kind="test", key=key, text=text, path="/friends/", actor=actor)


@pytest.fixture
def deliver(run_jobs):
    def deliver():
        with time_machine.travel(timezone.now() + timedelta(minutes=3)):
            run_jobs()

    return deliver


@pytest.fixture
def subscriber(owner, outbox):
    EmailAddress.objects.create(user=owner, email="olive@example.org", verified=True)
    accounts.update_settings(user=owner, gets_mail=True)
    return owner


def test_the_header_counts_what_has_not_been_shown(visit, owner):
    for key in [*range(32), 0]:
        tell(owner, key, "<i>News</i>")
    client = visit(owner)
    assert "32 unread" in client.get("/friends/").text
    page = client.get("/notifications/").text
    assert page.count("&lt;i&gt;News") == 30
    assert ", 2 unread" in page
    client.post("/notifications/")
    assert "unread" not in client.get("/friends/").text


def test_the_api_marks_only_ones_own(api, owner, stranger):
    tell(owner, 1, actor=stranger)
    tell(owner, 2)
    newest, oldest = api(owner).get("/api/notifications/").json()["results"]
    assert (newest["actor"], oldest["actor"]) == (None, "sam")
    api(stranger).post("/api/notifications/read/", {"ids": [newest["id"]]})
    api(owner).post("/api/notifications/read/", {"ids": [oldest["id"]]})
    assert api(owner).get("/api/notifications/?unread=true").json()["results"] == [newest]


def test_nothing_is_heard_from_the_blocked(owner, stranger):
    tell(owner, 1, actor=stranger)
    ties.block(user=owner, other=stranger)
    tell(owner, 2, actor=stranger)
    assert not owner.notifications.exists()


def test_a_burst_becomes_one_mail_of_what_is_still_unread(subscriber, outbox, deliver):
    tell(subscriber, 1, "Seen")
    mark_read(user=subscriber)
    tell(subscriber, 2, "Tom & Jerry")
    tell(subscriber, 3, "Third")
    deliver()
    tell(subscriber, 3, "Third")
    deliver()
    (mail,) = outbox
    assert (mail.to, mail.subject) == (["olive@example.org"], "[Tagtrail] 2 notifications")
    assert "Tom & Jerry\nhttps://links.example.org/friends/" in mail.body
    assert "Seen" not in mail.body


def test_text_cannot_add_a_header(subscriber, outbox, deliver):
    tell(subscriber, 1, "Hi\r\nBcc: other@example.org")
    deliver()
    assert outbox[0].message()["Bcc"] is None


@pytest.mark.parametrize(("opted_in", "confirmed"), [(False, True), (True, False)])
def test_mail_needs_consent_and_a_confirmed_address(owner, outbox, deliver, opted_in, confirmed):
    EmailAddress.objects.create(user=owner, email="olive@example.org", verified=confirmed)
    if opted_in:
        accounts.update_settings(user=owner, gets_mail=True)
    tell(owner, 1)
    deliver()
    assert not outbox


def test_one_click_unsubscribes_without_a_login(subscriber, outbox, deliver):
    tell(subscriber, 1)
    deliver()
    headers = outbox[0].extra_headers
    link = headers["List-Unsubscribe"].strip("<>").removeprefix("https://links.example.org")
    assert headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    mail_program = Client(enforce_csrf_checks=True)
    assert "Stop these mails?" in mail_program.get(link).text
    assert mail_program.post(link.replace(":", "0:")).status_code == 404

    tell(subscriber, 2)
    assert "unsubscribed" in mail_program.post(link, {"List-Unsubscribe": "One-Click"}).text
    deliver()
    assert len(outbox) == 1
