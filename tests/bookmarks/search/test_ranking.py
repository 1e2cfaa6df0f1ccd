import random
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from bookmarks import clicks
from bookmarks.models import Cell
from bookmarks.search import ranking
from bookmarks.search.matching import search
from bookmarks.search.ranking import rank
from bookmarks.services import edit_bookmark
from tests.support.recount import assert_all_adds_up


def ranked(viewer, query, scope="everyone", limit=30):
    results = rank(search(viewer, query, scope=scope), limit=limit).results
    return [(result.bookmark.title, result.weight) for result in results]


def open_result(user, bookmark, *tags, days_later=0):
    with time_machine.travel(timezone.now() + timedelta(days=days_later)):
        token = clicks.click_token(user, bookmark, tags)
        clicks.count_click(user=user, opened=clicks.read_click(user, token))


def test_several_tags_add_up(owner, friend, stranger, save):
    for user in (owner, friend):
        save(user, "a b", url="https://two.example", title="two", visibility="public")
    save(owner, "a b", title="one", visibility="public")
    save(owner, "", title="a b", visibility="public")
    assert ranked(stranger, "#a #b") == [("two", 4), ("one", 2)]
    assert ranked(stranger, "a b") == [("two", 4), ("one", 2), ("a b", 0)]


def test_a_click_counts_once_a_day_and_makes_no_cell(owner, stranger, save):
    page = save(owner, "a", title="t", visibility="public")
    open_result(stranger, page, "a", "private-word")
    open_result(stranger, page, "a")
    assert ranked(owner, "#a") == [("t", 2)]
    open_result(stranger, page, "a", days_later=1)
    assert list(Cell.objects.values_list("tag", "weight")) == [("a", 3)]


@pytest.mark.parametrize(("visibility", "shares"), [("friends", True), ("public", False)])
def test_some_clicks_count_for_their_maker_alone(owner, friend, save, visibility, shares):
    page = save(owner, "a", title="t", visibility=visibility)
    friend.shares_clicks = shares
    open_result(friend, page, "a")
    assert ranked(friend, "#a") == [("t", 2)]
    assert ranked(owner, "#a") == [("t", 1)]


def test_clicks_follow_a_page_that_turns_private_and_can_be_forgotten(owner, save):
    page = save(owner, "a", title="t", visibility="public")
    open_result(owner, page, "a")
    edit_bookmark(owner=owner, pk=page.pk, visibility="private")
    assert_all_adds_up()
    assert ranked(owner, "#a") == [("t", 2)]
    clicks.forget_clicks(user=owner)
    assert ranked(owner, "#a") == [("t", 1)]


def test_one_account_cannot_take_over_a_tag(owner, friend, stranger, make_user, save):
    for number in range(10):
        save(
            (owner, friend)[number % 2],
            "a",
            title="honest",
            url=f"https://h.example/{number}",
            visibility="public",
        )
    for number in range(6):
        save(
            (friend, owner)[number % 2],
            "a",
            title="honest",
            url=f"https://h.example/{number}",
            visibility="public",
        )
    for user in (make_user("gil"), make_user("hal")):
        save(user, "a", title="honest", url="https://h.example/0", visibility="public")
    spammer = make_user("spammer")
    save(spammer, "a", title="spam", url="https://h.example/1", visibility="public")
    for _ in range(40):
        page = save(spammer, "a", title="spam", visibility="public")
        for day in range(4):
            open_result(spammer, page, "a", days_later=day)
    top = ranked(stranger, "#a", limit=10)
    assert top[0] == ("honest", 4)
    assert [title for title, _ in top].count("spam") == 3


@pytest.mark.parametrize("scope", ["mine", "friends", "everyone"])
def test_the_shortlist_gives_the_weights_of_a_full_count_and_each_page_once(
    owner, make_user, befriend, save, scope, monkeypatch
):
    monkeypatch.setattr(ranking, "FEW_MATCHES", 5)
    rng = random.Random(2)
    others = [make_user(f"user{number}") for number in range(7)]
    for other in others[:3]:
        befriend(owner, other)
    for user in [owner, *others]:
        for number in rng.sample(range(60), 35):
            save(
                user,
                " ".join(rng.sample("abc", 2)),
                url=f"https://p.example/{number}",
                visibility=rng.choice(["public", "public", "private"]),
            )
    for page in rng.sample(list(owner.bookmarks.order_by("pk")), 8):
        open_result(owner, page, "a", "b")
    for query in ("#a", "b", "#a #b", "#a or #c", "#a -#b"):
        matches = search(owner, query, scope=scope)
        monkeypatch.setattr(ranking, "DEPTHS", [1000])
        everything = rank(matches, limit=1000)
        monkeypatch.setattr(ranking, "DEPTHS", [3, 9, 15, 1000])
        turned = [
            result.bookmark.page
            for offset in range(0, len(everything.results), 6)
            for result in rank(matches, limit=6, offset=offset).results
        ]
        assert sorted(turned) == sorted(it.bookmark.page for it in everything.results)
        assert len(everything.results) == len({it.page for it in matches.bookmarks}) > 3
        assert [it.weight for it in rank(matches, limit=3).results] == [
            it.weight for it in everything.results[:3]
        ]


def test_a_page_with_many_savers_does_not_hide_older_ones(owner, make_user, save, monkeypatch):
    monkeypatch.setattr(ranking, "DEPTHS", [2])
    for title in ("oldest", "old"):
        save(owner, title=f"{title} word", visibility="public")
    for number in range(20):
        saver = make_user(f"user{number}")
        save(saver, title="new word", url="https://one.example", visibility="public")
    assert ranked(owner, "word", limit=2) == [("new word", 0), ("old word", 0)]
