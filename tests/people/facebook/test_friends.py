from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from common import worker
from people import accounts, ties
from people.facebook import connections, friends, graph
from people.facebook.models import Connection, FacebookFriend
from people.facebook.selectors import facebook_friend_ids
from people.facebook.tasks import sync_friends
from people.models import User
from tests.support.graph import EMPTY_500, HANG_UP, HTML_502, TIMEOUT


@pytest.fixture
def pair(owner, stranger, connect, run_jobs):
    """Olive and Sam are friends on Facebook."""
    connect(owner, friends=["sam"])
    connect(stranger, friends=["olive"])
    run_jobs()


def sync_again(user):
    sync_friends.enqueue(user.pk)
    assert worker.run_next()
    return sync_friends.rows().get(key=user.pk)


def state(user):
    return Connection.objects.get(user=user).state


def test_every_page_is_read_past_short_and_empty_ones(owner, make_user, connect, facebook):
    others = [make_user(f"m{n}") for n in range(6)]
    for other in others:
        connect(other)
    facebook.add_person("left", "Deleted their account here")
    connect(owner, friends=["left", "never-came", *(other.username for other in others)])
    friends.sync(owner.facebook)
    assert set(facebook_friend_ids(owner)) == {other.pk for other in others}
    assert facebook.calls.count("friends") == 7
    assert list(facebook_friend_ids(others[0])) == [owner.pk]
    assert not User.objects.filter(ties_changed_at=None).exists()


def test_facebook_friends_gain_no_access_and_show_to_nobody_else(
    pair, owner, stranger, friend, save, api
):
    bookmark = save(owner, "x", visibility="friends")
    assert not type(bookmark).objects.visible_to(stranger).exists()
    assert api(owner).get("/api/facebook/friends/").json()["results"][0]["username"] == "sam"
    assert "sam" not in api(friend).get("/api/people/olive/friends/").text


def test_blocks_and_discretion_are_honoured(pair, owner, stranger):
    accounts.update_settings(user=stranger, is_discreet=True)
    assert (list(facebook_friend_ids(owner)), list(facebook_friend_ids(stranger))) == (
        [],
        [owner.pk],
    )
    ties.block(user=owner, other=stranger)
    assert not facebook_friend_ids(stranger)


def test_the_daily_sync_notices_an_ended_friendship(pair, facebook, run_jobs):
    for person in facebook.people.values():
        person.friends = []
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        run_jobs()
    assert not FacebookFriend.objects.exists()


@pytest.mark.parametrize("code", [None, 3, 10, 200, 299])
def test_a_withdrawn_permission_forgets_the_friends(pair, owner, facebook, code):
    if code:
        facebook.fail("friends", code)
    else:
        facebook.people["olive"].refuses = {"user_friends"}
    assert sync_again(owner).failures == 0
    assert state(owner) == "refused"
    assert not FacebookFriend.objects.exists()


@pytest.mark.parametrize(
    ("code", "subcode", "keeps_friends"), [(190, 463, True), (102, None, True), (190, 458, False)]
)
def test_a_dead_token_asks_to_reconnect(pair, visit, owner, facebook, code, subcode, keeps_friends):
    facebook.fail("permissions", code, subcode)
    sync_again(owner)
    assert bool(facebook_friend_ids(owner)) == keeps_friends
    assert "Reconnect</button>" in visit(owner).get(owner.notifications.get().path).text
    calls = len(facebook.calls)
    assert sync_again(owner).state == "done"
    assert len(facebook.calls) == calls


@pytest.mark.parametrize("code", [4, 17, 32, 341, 368, 613, 80001])
def test_throttling_backs_off_even_if_the_member_insists(pair, api, owner, facebook, code):
    facebook.fail("friends", code)
    sync_again(owner)
    api(owner).post("/api/facebook/refresh/")
    wait = sync_friends.rows().get(key=owner.pk).due_at - timezone.now()
    assert wait > timedelta(hours=23 if code == 368 else 0.9)
    assert state(owner) == "delayed"
    assert facebook_friend_ids(owner)


def test_the_apps_limit_holds_back_everyone(owner, stranger, connect, facebook, run_jobs):
    connect(owner)
    connect(stranger)
    facebook.fail("permissions", 4)
    run_jobs()
    assert facebook.calls == ["permissions"]
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        run_jobs()
    assert state(owner) == state(stranger) == "synced"


@pytest.mark.parametrize("fault", [1, 2, EMPTY_500, HTML_502, HANG_UP, TIMEOUT])
def test_a_fault_halfway_loses_nothing_logs_no_token_and_is_retried(
    pair, owner, facebook, settings, run_jobs, caplog, fault
):
    facebook.page_sizes = [0, 1]
    facebook.fail("friends", fault, after=1)
    settings.FACEBOOK_TIMEOUT = 1 if fault == TIMEOUT else 10
    job = sync_again(owner)
    assert (job.state, state(owner)) == ("retrying", "delayed")
    assert facebook_friend_ids(owner)
    assert "Unanswered" in caplog.text
    assert not [token for token in facebook.tokens if token in caplog.text + job.error]

    settings.FACEBOOK_TIMEOUT = 10
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        run_jobs()
    assert state(owner) == "synced"


def test_an_endless_list_is_given_up(pair, owner, facebook, monkeypatch):
    monkeypatch.setattr(graph, "MAX_PAGES", 3)
    facebook.page_sizes = [0]
    assert "did not end" in sync_again(owner).error
    assert facebook_friend_ids(owner)


def test_an_answer_that_arrives_after_the_app_was_removed_is_dropped(pair, owner):
    in_flight = Connection.objects.get(user=owner)
    connections.deauthorize(uid="olive")
    friends.sync(in_flight)
    assert not FacebookFriend.objects.exists()
