from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from common.errors import Refused
from people import accounts, ties
from people.models import Follow, FriendRequest, Friendship, User
from people.relationships import are_friends


@pytest.fixture(params=["page", "api"])
def act(request, visit, api):
    def act(user, change, other):
        if request.param == "page":
            return visit(user).post(f"/people/{other}/{change}/").status_code
        return api(user).post(f"/api/people/{other}/{change}/").status_code

    return act


def names(client, path):
    return [row["username"] for row in client.get(path).json()["results"]]


def test_friendship_takes_both_and_either_ends_it(act, owner, stranger):
    assert act(stranger, "friend_accept", owner) == 409
    for _ in range(2):
        act(owner, "friend_request", stranger)
    assert act(owner, "friend_accept", stranger) == 409
    assert not are_friends(owner, stranger)
    assert stranger.notifications.get().text == "olive wants to be your friend."

    for _ in range(2):
        assert act(stranger, "friend_accept", owner) < 400
    assert are_friends(owner, stranger)
    assert are_friends(stranger, owner)
    assert owner.notifications.get().text == "sam accepted your friend request."

    act(stranger, "unfriend", owner)
    assert not Friendship.objects.exists()
    assert not FriendRequest.objects.exists()


def test_declining_is_silent_and_asking_again_does_not_nag(act, owner, stranger):
    with time_machine.travel(timezone.now(), tick=False):
        act(owner, "friend_request", stranger)
        act(stranger, "friend_decline", owner)
        assert not FriendRequest.objects.exists()
        act(owner, "friend_request", stranger)
    assert not owner.notifications.exists()
    assert stranger.notifications.get().read_at


def test_nobody_ties_themselves(act, owner):
    assert {act(owner, change, owner) for change in [*ties.CHANGES, "block"]} == {400}


@pytest.mark.parametrize("change", ["friend_request", "follow", "block", "unfriend"])
def test_the_recommender_hears_of_changes(act, owner, stranger, change):
    act(owner, change, stranger)
    assert not User.objects.filter(ties_changed_at=None).exists()


def test_a_block_cuts_every_tie_and_hides_each_from_the_other(act, visit, api, owner, friend):
    ties.follow(user=friend, other=owner)
    act(owner, "block", friend)
    assert not Friendship.objects.exists()
    assert not Follow.objects.exists()
    for one, other in (owner, friend), (friend, owner):
        assert visit(one).get(f"/people/{other}/").status_code == 404
        assert names(api(one), "/api/people/") == [one.username]
        assert {act(one, change, other) for change in ties.CHANGES} == {404}
    assert act(friend, "unblock", owner) == 404
    assert names(api(friend), "/api/people/?list=blocked") == []
    assert "@fred" in visit(owner).get("/settings/blocked/").text

    act(owner, "unblock", friend)
    assert visit(friend).get("/people/olive/").status_code == 200
    assert not are_friends(owner, friend)


def test_requests_are_rate_limited(act, owner, make_user, monkeypatch):
    monkeypatch.setattr(ties, "REQUEST_RATE", "2/day")
    with time_machine.travel(timezone.now(), tick=False):
        statuses = [act(owner, "friend_request", make_user(f"m{n}")) for n in range(3)]
    assert statuses[2] == 429
    assert FriendRequest.objects.count() == 2


def test_a_discreet_members_friendships_show_only_to_the_two(visit, api, owner, friend, stranger):
    assert names(api(stranger), "/api/people/olive/friends/") == ["fred"]
    assert "fred" in visit(stranger).get("/people/olive/").text
    assert "fred" not in visit(None).get("/people/olive/").text

    accounts.update_settings(user=friend, is_discreet=True)
    assert friend.ties_changed_at
    for shown, other in ("olive", "fred"), ("fred", "olive"):
        assert names(api(stranger), f"/api/people/{shown}/friends/") == []
        assert other not in visit(stranger).get(f"/people/{shown}/").text
        assert names(api(owner), f"/api/people/{shown}/friends/") == [other]


def test_the_directory_finds_parts_of_names_for_members_only(visit, api, owner, make_user):
    make_user("zed", display_name="Zoë <b>Quill</b>", email="hidden@example.org")
    make_user("quill", is_active=False)
    assert names(api(owner), "/api/people/?q=QUI zo") == ["zed"]
    assert names(api(owner), "/api/people/?q=@ze") == ["zed"]
    assert names(api(owner), "/api/people/?q=hidden") == []
    assert "Zoë &lt;b&gt;Quill" in visit(owner).get("/people/?q=quill").text
    assert visit(None).get("/people/").status_code == 302


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Élodie Ørsted", "elodie ORSTED"),
        ("Zoe", "Zoe\u0308"),
        ("Наталья", "нАТА"),
        ("Straße", "straße"),
        ("田中 김민", "田中 김"),
        ("J. (Jay) [x]\\*", "(jay) [X]\\*"),
    ],
)
def test_names_are_found_in_any_case_with_or_without_accents(api, owner, make_user, name, typed):
    make_user("m1", display_name=name)
    make_user("m2", display_name="Jay X")
    assert [
        row["name"] for row in api(owner).get("/api/people/", {"q": typed}).json()["results"]
    ] == [name]


@pytest.mark.parametrize(
    "path", ["/friends/", "/people/", "/people/olive/", "/notifications/", "/api/notifications/"]
)
def test_queries_do_not_grow_with_rows(visit, owner, make_user, befriend, path):
    counts = []
    for batch in (1, 6):
        for n in range(batch):
            befriend(owner, make_user(f"f{batch}{n}"))
            ties.request_friendship(user=make_user(f"r{batch}{n}"), other=owner)
        client = visit(owner)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def at_once(*changes):
    def run(change):
        service, user, other = change
        with suppress(Refused):
            service(user=user, other=other)
        connection.close()

    with ThreadPoolExecutor(len(changes)) as pool:
        list(pool.map(run, changes))


@pytest.mark.django_db(transaction=True)
def test_simultaneous_changes_leave_a_sound_pair(make_user):
    for n in range(4):
        one, other = make_user(f"a{n}"), make_user(f"b{n}")
        at_once((ties.request_friendship, one, other), (ties.request_friendship, other, one))
        assert (Friendship.objects.count(), FriendRequest.objects.count()) == (2, 0)
        ties.unfriend(user=one, other=other)
        ties.request_friendship(user=one, other=other)
        at_once((ties.accept_friendship, other, one), (ties.block, one, other))
        assert not Friendship.objects.exists()
