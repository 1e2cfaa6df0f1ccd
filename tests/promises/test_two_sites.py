"""Two sites that differ only in one member's non-public data look the same to everybody else."""

from datetime import timedelta
from difflib import unified_diff

from django.utils import timezone

from tests.promises.asking import good_query
from tests.promises.routes import ROUTES
from tests.promises.world import address, undone
from tests.recommender.site import rebuild

SEARCHES = [
    *["rust", "#rust #bread", "rust -zprivate", "zprivate or zfriends", "zpriv*", "#.zprivate"],
    *["#for:zprivate", "!unread", "!archived", "!dead", "!private", "!friends", "user:olive"],
    "site:zprivate.example or site:zfriends.example",
]
SEARCHED = ["/api/search/", "/api/bookmarks/shared/", "/feeds/shared", "/people/olive/bookmarks/"]
# These read nobody's data, and are slow or hold a fresh random secret.
NO_MEMBERS_DATA = ("/api/schema/", "/accounts/")


def probes(world):
    """Questions whose answers could depend on the owner's secrets."""
    pages = [address(topic, page) for topic in range(3) for page in (0, 1)]
    for text in SEARCHES:
        yield from ((path, {"q": text, "scope": "everyone"}) for path in SEARCHED)
        yield "/api/search/", {"q": text, "scope": "friends"}
    yield "/bookmarks", {"q": "rust", "scope": "everyone"}
    since = (timezone.now() + timedelta(seconds=1)).isoformat()
    for query in {"sort": "modified_desc"}, {"unread": "yes"}, {"modified_since": since}:
        yield "/api/bookmarks/shared/", query
    for url in [*pages, "https://zprivate.example/imported"]:
        for path in "/api/bookmarks/check/", "/api/suggestions/tags/", "/api/suggestions/similar/":
            yield path, {"url": url}
    for start in "z", ".", "r":
        yield "/api/tags/complete/", {"q": start}
    for name in "bread", "tokio", ".zprivate":
        yield "/api/suggestions/tags/related/", {"tags": name}
        yield f"/tag/{name}", {}
    for query in {"q": "zprivate"}, {"q": "zfriends"}, {"friends": "on"}:
        yield "/races/", query
    for name in "dora", "member0", "member1", "fred":
        yield f"/people/{name}/", {}
        yield f"/api/people/{name}/friends/", {}
    yield "/api/workouts/", {"of": "friends"}
    for bookmark in world.owner.bookmarks.order_by("pk")[:14]:
        yield f"/links/{bookmark.page:016x}", {}


def questions(world, viewer):
    """Every route that can answer this viewer. The walk shows that the others refuse alike."""
    open_to_viewer = ["anyone"] if viewer == "visitor" else ["anyone", "member"]
    paths = [
        path
        for route in ROUTES
        if route.reads in open_to_viewer and "get" in route.methods
        for path in route.paths_in(world)
        if not path.startswith(NO_MEMBERS_DATA)
    ]
    asked = [*((path, good_query(world)) for path in paths), *probes(world)]
    return [(viewer, path, query) for path, query in asked]


def test_only_friends_can_tell_the_sites_apart_and_only_by_what_is_for_friends(
    public_world, askers, time_machine
):
    world, began = public_world, timezone.now()

    def answers(asked, *, minute):
        # Processes remember a rebuild by its time, so each site's has its own.
        time_machine.move_to(began + timedelta(minutes=minute), tick=False)
        with undone():
            rebuild()
            time_machine.move_to(began + timedelta(minutes=10), tick=False)
            return {
                (viewer, path, str(query)): askers[viewer].get(path, query)
                for viewer, path, query in asked
            }

    with undone():
        time_machine.move_to(began + timedelta(minutes=1), tick=False)
        world.add_secrets()
        of_friend = questions(world, "friend")
        with_secrets = answers(of_friend, minute=2)
        world.add_friends_only()
        of_others = questions(world, "stranger") + questions(world, "visitor")
        with_secrets |= answers(of_others, minute=3)
    without = answers(of_friend + of_others, minute=4)

    differences = [
        f"{question}: {_difference(without[question], reply)}"
        for question, reply in with_secrets.items()
        if reply != without[question]
    ]
    assert not differences, "\n".join(differences)
    for kind in "friends", "pages", "tags", "tags/related":
        suggested = without["stranger", f"/api/suggestions/{kind}/", str(good_query(world))]
        assert '"reason"' in suggested, f"No {kind} were suggested, so none were compared."


def _difference(one, other):
    lines = (
        f"{reply.status} {reply.body}".replace(",", "\n").splitlines() for reply in (one, other)
    )
    return " ".join(unified_diff(*lines, n=0))[:400]
