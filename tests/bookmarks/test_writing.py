import random
from contextlib import suppress

from bookmarks import clicks, services
from bookmarks.models import Bookmark
from common.errors import Refused
from tests.support.recount import assert_all_adds_up


def test_after_random_edits_everything_equals_a_recount(owner, friend, stranger):
    rng = random.Random(3)

    def some_fields():
        fields = {
            "url": f"https://example.org/{rng.randrange(12)}",
            "title": rng.choice(["red fox", "Über", "東京", ""]),
            "notes": rng.choice(["", "secret"]),
            "tag_names": rng.sample(["a", "b", "a/b", ".c", "c++", "for:x"], rng.randrange(4)),
            "visibility": rng.choice(["private", "friends", "public", "public"]),
            "unread": rng.random() < 0.5,
            "is_archived": rng.random() < 0.3,
        }
        return {
            name: value for name, value in fields.items() if name == "url" or rng.random() < 0.7
        }

    for step in range(240):
        user, dice = rng.choice([owner, friend, stranger]), rng.random()
        own = list(user.bookmarks.order_by("pk"))
        if dice < 0.4 or not own:
            services.save_bookmark(owner=user, **some_fields())
        elif dice < 0.65:
            with suppress(Refused):
                services.edit_bookmark(owner=user, pk=rng.choice(own).pk, **some_fields())
        elif dice < 0.8:
            services.delete_bookmarks(owner=user, ids=[rng.choice(own).pk])
        elif dice < 0.98:
            seen = rng.choice(list(Bookmark.objects.visible_to(user).order_by("pk")))
            clicks.count_click(user=user, opened=clicks.Opened(seen, True, ["a", "b"]))
        else:
            clicks.forget_clicks(user=user)
        if step % 30 == 29:
            assert_all_adds_up()


def test_nobody_deletes_anothers_bookmark(owner, stranger, save):
    bookmark = save(owner, "a")
    services.delete_bookmarks(owner=stranger, ids=[bookmark.pk])
    assert owner.bookmarks.count() == 1
    assert_all_adds_up()
