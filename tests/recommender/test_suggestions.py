"""Friend and page suggestions, through the API."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bookmarks.models import Bookmark
from bookmarks.services import delete_bookmarks
from people import ties
from people.facebook.models import Connection, FacebookFriend
from people.models import Friendship, Notification, User
from recommender.models import Uptake
from recommender.takeout import takeout
from tests.recommender.site import ASYNC, BREAD, RYE, SERDE, TOKIO, reasons, rebuild, results, share


@pytest.fixture
def baker(make_user):
    baker = make_user("bea")
    share(baker, BREAD, RYE)
    return baker


@pytest.fixture
def olive(api, owner, stranger, baker):
    """Her library is wholly private. Sam shares her interest, and Bea does not."""
    share(owner, ASYNC, visibility="private")
    share(stranger, ASYNC, TOKIO, SERDE)
    rebuild()
    return api(owner)


def uptake(kind):
    return Uptake.objects.values_list("shown", "accepted", "dismissed").get(kind=kind)


def test_a_private_library_gets_suggestions_with_reasons(olive):
    assert reasons(olive, "friends") == {
        "sam": "You both saved “Async book”. You both use #rust and #async."
    }
    assert list(reasons(olive, "pages")) == [TOKIO, SERDE]
    assert reasons(olive, "pages", limit=1) == {
        TOKIO: "Saved by sam, who also has your “Async book”. It is on the same lines."
    }


def test_a_private_library_is_suggested_to_nobody(olive, api, stranger):
    assert results(api(stranger), "friends") == results(api(stranger), "pages") == []


def test_there_is_nothing_before_the_first_rebuild(api, owner):
    assert results(api(owner), "friends") == results(api(owner), "pages") == []


def test_a_visitor_or_a_wrong_limit_is_refused(api, owner):
    assert api(None).get("/api/suggestions/friends/").status_code == 401
    assert api(owner).get("/api/suggestions/pages/?limit=none").status_code == 400


def test_friends_bring_their_friends_and_pages(api, owner, friend, baker, befriend, make_user):
    befriend(friend, baker)
    befriend(baker, make_user("cy"))
    share(friend, SERDE)
    rebuild()
    assert reasons(api(owner), "friends") == {
        "bea": "You both know fred.",
        "cy": "Knows bea, a friend of a friend of yours.",
    }
    pages = reasons(api(owner), "pages")
    assert pages[SERDE] == "Saved by your friend fred."
    assert pages[RYE] == "Saved by bea, who knows your friend fred."

    User.objects.filter(pk=friend.pk).update(is_discreet=True)
    assert reasons(api(owner), "friends") == reasons(api(owner), "pages") == {}


def test_facebook_friends_come_first(olive, owner, baker):
    hers, beas = (Connection.objects.create(user=each, uid=each.pk) for each in (owner, baker))
    FacebookFriend.objects.create(connection=hers, friend=beas)
    assert reasons(olive, "friends")["bea"] == "Your friend on Facebook."
    assert list(reasons(olive, "friends")) == ["bea", "sam"]


@pytest.mark.parametrize(
    "change",
    [
        lambda olive, sam: ties.block(user=olive, other=sam),
        lambda olive, sam: ties.block(user=sam, other=olive),
        lambda olive, sam: User.objects.filter(pk=sam.pk).update(is_active=False),
        lambda olive, sam: sam.delete(),
        lambda olive, sam: share(sam, ASYNC, TOKIO, SERDE, visibility="friends"),
        lambda olive, sam: delete_bookmarks(owner=sam, ids=[b.pk for b in sam.bookmarks.all()]),
    ],
    ids=["blocks", "is blocked", "suspended", "account deleted", "unshared", "bookmarks deleted"],
)
def test_what_is_hidden_goes_at_once_and_stays_gone(olive, owner, stranger, change):
    change(owner, stranger)
    assert results(olive, "friends") == results(olive, "pages") == []
    rebuild()
    assert results(olive, "friends") == results(olive, "pages") == []


def test_a_reason_drops_what_has_become_private(olive, stranger):
    share(stranger, ASYNC, TOKIO, visibility="private")
    assert reasons(olive, "friends") == {"sam": "You both use #rust."}
    assert "sam" not in reasons(olive, "pages")[SERDE]


def test_do_not_suggest_me(olive, stranger):
    User.objects.filter(pk=stranger.pk).update(is_discreet=True)
    assert results(olive, "friends") == []
    assert reasons(olive, "pages")[TOKIO] == "Like your “Async book”."


def test_a_strangers_suggestions_ignore_what_is_not_public(olive, owner, baker, make_user, save):
    def seen():
        rebuild()
        return [
            results(olive, "friends"),
            results(olive, "pages"),
            results(olive, "similar", url=ASYNC),
        ]

    share(baker, SERDE)
    before = seen()
    share(baker, ASYNC, visibility="private")
    share(baker, TOKIO, visibility="friends")
    share(baker, SERDE, tag_names=["rust", "json", ".async", "for:olive"], notes="async")
    hermit = make_user("hermit", is_discreet=True)
    save(hermit, "rust async", visibility="private")
    Friendship.objects.bulk_create(
        [Friendship(user=hermit, other=baker), Friendship(user=baker, other=hermit)]
    )
    assert all(before)
    assert seen() == before


@pytest.mark.parametrize("action", ["befriend", "follow"])
def test_accepting_a_person_counts_once(olive, action):
    results(olive, "friends")
    for _ in range(2):
        assert olive.post(f"/api/suggestions/friends/sam/{action}/").status_code == 204
    assert results(olive, "friends") == []
    assert uptake("friend") == (1, 1, 0)


def test_saving_a_page_counts_once(olive, owner):
    first = results(olive, "pages")[0]
    for _ in range(2):
        assert olive.post(f"/api/suggestions/pages/{first['id']}/save/").status_code == 204
    assert uptake("page") == (2, 1, 0)
    assert list(reasons(olive, "pages")) == [SERDE]
    assert Bookmark.objects.get(owner=owner, url=TOKIO).visibility == "private"


def test_dismissals_last_until_they_are_taken_back(olive, owner):
    page = results(olive, "pages")[0]["id"]
    olive.post(f"/api/suggestions/pages/{page}/dismiss/")
    olive.post("/api/suggestions/friends/sam/dismiss/")
    for _ in range(2):
        assert (list(reasons(olive, "pages")), results(olive, "friends")) == ([SERDE], [])
        assert TOKIO not in reasons(olive, "similar", url=ASYNC)
        rebuild()
    assert takeout(owner)["dismissed"][1]["what"] == "sam"
    olive.post(f"/api/suggestions/pages/{page}/restore/")
    olive.post("/api/suggestions/friends/sam/restore/")
    rebuild()
    assert (len(results(olive, "pages")), len(results(olive, "friends"))) == (2, 1)


def test_hidden_things_and_unknown_actions_are_not_found(olive, baker):
    [hidden] = share(baker, TOKIO, visibility="private")
    for path in (
        f"pages/{hidden.pk}/save",
        f"pages/{10**30}/dismiss",
        "friends/nobody/follow",
        "friends/sam/hug",
    ):
        assert olive.post(f"/api/suggestions/{path}/").status_code == 404


def test_a_newcomer_picks_topics_and_is_served_at_once(api, owner, baker, run_jobs):
    olive = api(owner)
    reply = olive.patch("/api/suggestions/taste/", {"topics": ["#Rye", "knitting"]})
    assert reply.json() == {"topics": ["rye", "knitting"], "wants_notices": False}
    assert reasons(olive, "pages") == {RYE: "You chose #rye."}
    assert reasons(olive, "friends") == {"bea": "Shares pages on #rye, which you chose."}
    rebuild()
    assert list(reasons(olive, "pages")) == [RYE, BREAD]


def test_a_topic_does_not_find_who_uses_an_owner_only_tag(api, owner, stranger, baker):
    olive = api(owner)
    olive.patch("/api/suggestions/taste/", {"topics": ["rye", ".secret"]})
    share(stranger, RYE)
    before = list(reasons(olive, "friends"))
    last = User.objects.get(username=before[1])
    share(last, RYE, tag_names=["baking", "rye", ".secret"])
    assert list(reasons(olive, "friends")) == before


def test_too_many_topics_are_refused(api, owner):
    reply = api(owner).patch(
        "/api/suggestions/taste/", {"topics": [",".join("abcdefghijklmnopqrstu")]}
    )
    assert reply.status_code == 400
    assert "the limit is 20" in reply.text


def test_more_like_this_reads_public_pages_and_ones_own(olive, owner, baker, save):
    mine = save(owner, "async rust", visibility="private")
    theirs = save(baker, "async rust", visibility="private")
    found = reasons(olive, "similar", url=ASYNC)
    assert list(found) == [mine.url, TOKIO, SERDE]
    assert found[SERDE] == "Also tagged #rust."
    assert olive.get("/api/suggestions/similar/", {"url": theirs.url}).status_code == 404


def test_more_like_an_untagged_page_goes_by_its_title(api, owner, save):
    seed, kin = (save(owner, title=f"Sourdough starter {end}") for end in ("tips", "faults"))
    save(owner, title="Starter motors")
    assert reasons(api(owner), "similar", url=seed.url) == {
        kin.url: "Its title also has “sourdough” and “starter”."
    }


def test_more_like_an_untagged_page_leaves_out_friends_only_bookmarks(api, owner, friend, save):
    seed, public, _ = (
        save(friend, title="Sourdough starter", visibility=visibility)
        for visibility in ("public", "public", "friends")
    )
    assert list(reasons(api(owner), "similar", url=seed.url)) == [public.url]


def test_notices_are_optional_and_come_once(olive, owner, baker, stranger, save):
    save(baker, "rust async", visibility="public")
    rebuild()
    olive.patch("/api/suggestions/taste/", {"wants_notices": True})
    save(baker, "rust async", visibility="private")
    save(stranger, "gardening", visibility="public")
    rebuild()
    assert not Notification.objects.exists()
    save(baker, "rust async", visibility="public")
    rebuild()
    rebuild()
    assert list(Notification.objects.values_list("user", "text")) == [
        (owner.pk, "bea saved a page much like your “Async book”.")
    ]


def test_queries_do_not_grow_with_the_list(olive, make_user, save, friend, befriend):
    def queries_after_adding(numbers):
        for number in numbers:
            other = make_user(f"rustacean{number}")
            befriend(other, friend)
            share(other, ASYNC)
            save(other, "rust async", visibility="public")
        rebuild()
        with CaptureQueriesContext(connection) as captured:
            found = [results(olive, kind, url=ASYNC) for kind in ("friends", "pages", "similar")]
        return len(captured), sum(map(len, found))

    (few, short), (many, long) = queries_after_adding([0]), queries_after_adding(range(1, 7))
    assert long > short + 10
    assert many == few
