import random
from datetime import UTC, datetime

import pytest
from django.core.management import call_command
from django.db import connection, models

from bookmarks.models import Bookmark
from bookmarks.search.matching import search
from bookmarks.services import edit_bookmark
from bookmarks.views import lists
from people.models import Follow


def titles(viewer, query, **options):
    matches = search(viewer, query, **options)
    found = [it.title for it in matches.fetch(matches.newest_ids(100))]
    # Each database answers the three in different ways.
    assert sorted(found) == sorted(it.title for it in matches.bookmarks)
    assert len(found) == matches.count()
    return found


@pytest.mark.parametrize(
    ("title", "query"),
    [
        ("Почта", "почта"),
        ("Über", "uber"),
        ("Straße", "STRASSE"),
        ("C# in depth", "c#"),
        ("Don’t panic", "don't"),
        ("東京都の地図", "京都"),
        ("東京都の地図", "図"),
        ("हिन्दी समाचार", "हिन्दी"),
        ("Pythonic code", "pyth*"),
        ("The quick fox", '"quick fox"'),
    ],
)
def test_finds_a_title(owner, save, title, query):
    save(owner, title=title)
    save(owner, title="C fox quick")
    assert titles(owner, query) == [title]


def test_finds_by_tag_site_address_date_and_state(owner, save):
    old = datetime(2020, 3, 31, 12, tzinfo=UTC)
    save(
        owner,
        "c++ lang/c",
        title="one",
        url="https://docs.a.example/x?y=1",
        date_added=old,
        unread=True,
    )
    save(owner, "", title="two", url="https://nota.example/")
    save(owner, "c", title="three", is_archived=True)
    for query in (
        "#c++",
        "#lang",
        "c++",
        "site:a.example",
        "http://docs.a.example/x/?y=1&utm_id=2",
        "before:2020-04",
        "!unread",
        "after:2020-03-30 before:2021",
    ):
        assert titles(owner, query) == ["one"], query
    assert titles(owner, "!untagged") == titles(owner, "after:2020-03-31") == ["two"]
    assert titles(owner, "#c") == []
    assert titles(owner, "#c !archived") == ["three"]


def test_a_phrase_does_not_span_fields(owner, save):
    save(owner, "red green", title="ends blue", description="yellow starts")
    assert titles(owner, '"red green" or "blue yellow" or "blue example"') == []


def test_scopes(owner, friend, stranger, make_user, save):
    followed = make_user("fay")
    Follow.objects.create(user=owner, other=followed)
    for user in (owner, friend, followed, stranger):
        for visibility in ("private", "friends", "public"):
            save(user, "x", title=f"{user.username} {visibility}", visibility=visibility)
    mine = {"olive private", "olive friends", "olive public"}
    network = {"fred friends", "fred public", "fay public"}
    assert set(titles(owner, "#x")) == mine
    assert set(titles(owner, "#x", scope="friends")) == network
    assert set(titles(owner, "#x", scope="everyone")) == mine | network | {"sam public"}
    assert titles(owner, "user:SAM", scope="everyone") == ["sam public"]


@pytest.mark.parametrize("probe", ["secret", "secr*", "#.dot", "dot", "#for:fred", "!unread"])
def test_owner_only_text_cannot_be_probed(owner, friend, save, probe):
    save(owner, ".dot for:fred", title="t", notes="secret", unread=True, visibility="public")
    assert titles(owner, probe, scope="everyone") == ["t"]
    assert titles(friend, probe, scope="everyone") == []
    assert titles(friend, f"not {probe}", scope="everyone") == ["t"]


def test_random_boolean_queries_agree_with_python(owner, save):
    rng = random.Random(1)
    library = [set(rng.sample("abcde", rng.randint(0, 4))) for _ in range(25)]
    for number, has in enumerate(library):
        save(
            owner,
            " ".join(has & {"a", "b"}),
            title=str(number),
            description=" ".join(has & {"c"}),
            notes=" ".join(has & {"d"}),
            unread="e" in has,
        )
    spelling = {"a": "#a", "b": "b", "c": "c", "d": "d", "e": "!unread"}

    def random_query(depth):
        if depth == 0 or rng.random() < 0.2:
            name = rng.choice("abcde")
            return spelling[name], lambda has: name in has
        (one, first), (other, second) = random_query(depth - 1), random_query(depth - 1)
        return rng.choice(
            [
                (f"({one} {other})", lambda has: first(has) and second(has)),
                (f"({one} or {other})", lambda has: first(has) or second(has)),
                (f"not {one}", lambda has: not first(has)),
            ]
        )

    for _ in range(80):
        query, holds = random_query(3)
        expected = [str(number) for number, has in enumerate(library) if holds(has)]
        assert titles(owner, query) == expected[::-1], query


@pytest.mark.django_db(transaction=True)
def test_search_survives_a_migration_that_rebuilds_the_table(owner, save):
    before = save(owner, title="before")
    old, new = Bookmark._meta.get_field("title"), models.TextField(null=True)
    new.set_attributes_from_name("title")
    new.model = Bookmark
    with connection.schema_editor() as editor:
        editor.alter_field(Bookmark, old, new)
        editor.alter_field(Bookmark, new, old)
    call_command("migrate", verbosity=0)
    save(owner, title="after")
    edit_bookmark(owner=owner, pk=before.pk, title="earlier")
    assert titles(owner, "after or earlier") == ["after", "earlier"]
    assert titles(owner, "before") == []


@pytest.mark.parametrize("scope", ["mine", "friends", "everyone"])
def test_every_window_of_matches_is_in_order_of_date(owner, friend, save, scope):
    rng = random.Random(3)
    saved = [
        save(
            (owner, friend)[number % 2],
            rng.choice(["a", "a", "b"]),
            visibility="public",
            date_added=datetime(2020, 1, rng.randint(1, 9), tzinfo=UTC),
        )
        for number in range(40)
    ]
    owners = {"mine": [owner], "friends": [friend], "everyone": [owner, friend]}[scope]
    newest = sorted(saved, key=lambda it: (it.date_added, it.pk), reverse=True)
    expected = [it.pk for it in newest if it.tags == "a" and it.owner in owners]
    matches = search(owner, "#a", scope=scope)
    for offset in range(0, 30, 3):
        assert matches.newest_ids(3, offset) == expected[offset : offset + 3]
    assert [matches.count_up_to(most) for most in (5, 100)] == [5, len(expected)]


def test_a_page_stops_counting_its_results(owner, save, visit, monkeypatch):
    for _ in range(32):
        save(owner, "a")
    for most, said in (32, "32 results"), (31, "Over 31 results"):
        monkeypatch.setattr(lists, "MOST_COUNTED", most)
        assert f" {said}," in visit(owner).get("/bookmarks?q=%23a").text
