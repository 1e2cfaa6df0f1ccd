"""Every route, as owner, friend, follower, blocked member, stranger and visitor."""

import re
import uuid
from collections import defaultdict

import pytest
from django.apps import apps
from django.core import signing
from django.db import connection

from people.models import User
from tests.promises.asking import good_query
from tests.promises.routes import ADMIN, LISTED, ROUTES, VIEWS
from tests.promises.world import AUDIENCES, OWNER, VIEWERS, WORDS, Thing, undone

MEMBERS = set(VIEWERS) - {"visitor"}
ADMITTED = {"anyone": set(VIEWERS), "member": MEMBERS, "owner": OWNER, "admin": set()}
# Other members do change these rows of the owner's, by befriending, blocking or cheering her.
OPEN_TO_OTHERS = {"Notification", "Friendship", "FriendRequest", "Follow"}
OWNER_FIELDS = ["owner", "user", "inviter", "bookmark__owner", "track__user"]


def test_every_route_is_listed_once():
    assert sorted(route.pattern for route in LISTED) == sorted(VIEWS.keys() - ADMIN)


def rows_of(user):
    rows = {"User": list(User.objects.filter(pk=user.pk).values_list("display_name", "is_active"))}
    for model in apps.get_models():
        fields = {field.name for field in model._meta.fields}
        path = next((path for path in OWNER_FIELDS if path.split("__")[0] in fields), None)
        if path and model.__name__ not in OPEN_TO_OTHERS:
            found = model._base_manager.filter(**{path: user}).order_by("pk")
            rows[model._meta.label] = list(found.values_list())
    return rows


def missing(blanks):
    """Blanks of the same shape, which name nothing."""
    name, value = next(iter(blanks.items()))
    nothing = {
        "pk": uuid.UUID(int=1) if isinstance(value, uuid.UUID) else 987_654_321,
        "token": signing.TimestampSigner(salt="click").sign_object([1, 987_654_321]),
    }
    return blanks | {name: nothing.get(name, "1" * 16)}


class Walk:
    def __init__(self, world, askers):
        self.world, self.askers = world, askers
        self.before, self.faults = rows_of(world.owner), []
        self.secrets = {WORDS[level]: AUDIENCES[level] for level in ("private", "friends")}
        self.secrets |= dict.fromkeys((key["key"] for key in world.keys.values()), OWNER)
        # Where the owner's tracks begin, which no page draws.
        self.secrets["39.215"] = OWNER

    def ask(self, viewer, route, method, path, query=None, **fields):
        """Checks what must hold of any request, and takes back what it did."""
        label, written = f"{viewer}: {method} {path} {query or ''}{fields or ''}", []

        def watch(execute, sql, *arguments):
            if sql.startswith(("INSERT", "UPDATE", "DELETE")) and not re.search(
                "session|uptake", sql[:50]
            ):
                written.append(sql)
            return execute(sql, *arguments)

        query = good_query(self.world) | (query or {})
        with undone():
            with connection.execute_wrapper(watch):
                reply = self.askers[viewer].ask(route, method, path, query, **fields)
            if (
                written
                and viewer != "owner"
                and (after := rows_of(self.world.owner)) != self.before
            ):
                changed = [name for name in after if after[name] != self.before[name]]
                self.faults.append(f"{label} changed the owner's {changed}")
        for secret, audience in self.secrets.items():
            if secret in reply and viewer not in audience and secret not in path:
                self.faults.append(f"{label} showed {secret}")
        return reply

    def walk(self, route, method):
        things = self.world.things[route.names] if route.names else [Thing({}, set(VIEWERS))]
        admitted, got_in = ADMITTED[route.admits(method)], defaultdict(set)
        for viewer in VIEWERS:
            nothing = None
            for blanks, audience in things:
                path = route.path(blanks)
                reply = self.ask(viewer, route, method, path)
                if reply.status == 405:
                    return
                got_in[path] |= set() if reply.is_refusal else {viewer}
                label = f"{viewer}: {method} {path} gave {reply.status}"
                if viewer not in admitted and not reply.is_refusal:
                    self.faults.append(f"{label}, not a refusal")
                if viewer not in audience and not route.ignores_login:
                    other = route.path(missing(blanks))
                    nothing = nothing or self.ask(viewer, route, method, other)
                    if reply._replace(location="") != nothing._replace(location=""):
                        self.faults.append(f"{label}, unlike {other}, which gave {nothing.status}")
        if route.names and admitted:
            self.check_is_open(route, method, things, admitted, got_in)

    def check_is_open(self, route, method, things, admitted, got_in):
        """Or a route that refuses everybody would pass."""
        if not any(got_in.values()) and "unblock" not in route.pattern:
            self.faults.append(f"nobody can {method} {route.pattern}")
        for blanks, audience in things if method == "get" else ():
            inside = got_in[route.path(blanks)]
            if inside and (shut_out := (audience & admitted) - inside):
                self.faults.append(f"{shut_out} cannot get {route.path(blanks)}")


@pytest.fixture
def walk(world, askers):
    walk = Walk(world, askers)
    yield walk
    assert not walk.faults, "\n".join(walk.faults)


@pytest.mark.parametrize("is_api", [False, True], ids=["pages", "api"])
def test_each_viewer_gets_what_the_table_says(walk, is_api):
    for route in ROUTES:
        if route.is_api == is_api and not route.key:
            for method in route.methods:
                walk.walk(route, method)


def test_an_id_in_a_body_or_query_opens_nothing_either(walk, world):
    route = {route.pattern: route for route in ROUTES}
    private = world.owner.bookmarks.filter(visibility="private").first()
    ids = [*world.owner.bookmarks.values_list("pk", flat=True), world.binned.pk]
    race = world.owner.races.get(visibility="private")
    actions = ["archive", "unarchive", "read", "delete", "restore", "save"]
    writes = [
        *(("/bookmarks/act", {name: pk}) for name in actions for pk in (private.pk, ids[-1])),
        ("/bulk-edits/", {"ids": ids, "action": "delete"}),
        ("/bin/restore/", {"ids": ids}),
        ("/bin/restore/", {"deletion": str(world.deletion.pk)}),
        ("/bin/purge/", {"ids": ids}),
        ("/api/bin/purge/", {"ids": ids, "all": False}),
        ("/api/bin/restore/", {"deletion": str(world.deletion.pk), "all": False}),
        ("/api/plans/", {"athlete": "olive"}),
    ]
    hidden = {"bookmark": private.pk, "race": race.pk, "comment": race.comments.get().pk}
    for viewer in "friend", "stranger":
        for pattern, fields in writes:
            walk.ask(viewer, route[pattern], "post", pattern, **fields)
        for pattern in "/bookmarks", "/api/bookmarks/", "/api/bookmarks/shared/":
            walk.ask(viewer, route[pattern], "get", pattern, {"bundle": world.search.pk})
        for kind, pk in hidden.items():
            target = {"kind": kind, "id": pk}
            assert walk.ask(viewer, route["/report/"], "get", "/report/", target).status == 404
            reports = route["/api/reports/"]
            assert walk.ask(viewer, reports, "post", reports.pattern, **target).status == 404


def test_a_key_opens_its_route_and_a_wrong_key_does_not(walk, world, askers):
    for route in (route for route in ROUTES if route.key):
        blanks = world.keys[route.key]
        wrong = route.path(blanks | {"key": blanks["key"][:-4] + "0000"})
        for method in route.methods:
            refused = walk.ask("visitor", route, method, wrong)
            with undone():
                opened = askers["visitor"].ask(route, method, route.path(blanks))
            assert opened != refused or opened.status == 405, (method, wrong)


def test_the_admin_is_shut_to_members_and_visitors(world, askers):
    for pattern in ADMIN:
        path = re.sub(r"{app_label}", "people", pattern)
        path = re.sub(r"{\w+}", "1", path)
        for viewer, method in ("owner", "get"), ("owner", "post"), ("visitor", "get"):
            reply = askers[viewer].send(method, path)
            sent_away = reply.location.startswith("/admin/login/") or path == "/admin/logout/"
            assert sent_away or reply.is_refusal, (viewer, method, path)
