"""Run inside a site: adds the demo, and prints the address of every page, by who should open it."""

import io
import json

from django.core import signing

from bookmarks import services
from bookmarks.capture.services import create_feed_key
from bookmarks.models import PageText
from bookmarks.transfer.services import start_import
from bookmarks.upkeep import bulk, rules, searches
from people import accounts, tokens
from people.models import User
from races.models import Race
from races.sharing import posts
from races.training import runs
from races.training.models import Plan
from tagtrail.demo import community
from tests.promises.routes import ROUTES
from tests.recommender.site import rebuild

# States of a page that its bare address does not show.
STATES = """
    /bookmarks?q=python&scope=everyone /bookmarks?select /bookmarks?q=%22 /tags/rename/?names=python
    /tags/delete/?names=python /report/?kind=member&id={other} /races/?q=k /no-such-page
    /admin/ /admin/people/user/ /admin/people/user/{other}/change/ /admin/bookmarks/bookmark/
    /admin/races/race/ /admin/races/race/{race}/change/ /admin/people/report/
"""
FOR_VISITORS = ["/", "/tag/python", "/races/", "/people/robin/"]


def add_what_the_demo_lacks(me):
    """Returns the blanks for each kind of thing that routes name."""
    bookmark, binned = me.bookmarks.filter(visibility="public").order_by("pk")[:2]
    PageText.objects.create(bookmark=bookmark, text="# Title\n\nSome *text*.\n\n    and code")
    services.edit_bookmark(owner=me, pk=bookmark.pk, notes="A [note](https://example.org/).")
    deletion = bulk.edit_bookmarks(owner=me, action="delete", ids=[binned.pk])
    deletion.save()
    create_feed_key(owner=me, name="Reader")
    tokens.create_token(user=me, name="Extension")
    file = io.BytesIO(b"url,title\nhttps://example.org/,One\nhttps://example.org/,Again\n,None")
    plan = Plan.objects.filter(owner=me).first()
    rows = {
        "bookmark": bookmark,
        "bulk edit": deletion,
        "import": start_import(owner=me, file=file, name="links.csv", keep_visibility=False),
        "rule": rules.save_rule(owner=me, pattern="example.org", tag_names=["example"]),
        "saved search": searches.save_search(owner=me, name="Snakes", search="python"),
        "workout": me.workouts.first(),
        "plan": plan,
        "run": runs.start_run(user=me, plan=plan),
    }
    race = Race.objects.with_status("ongoing").filter(visibility="public").first()
    Race.objects.filter(pk=race.pk).update(owner=me)
    race.entries.get_or_create(user=me)
    reset_path = accounts.reset_path(User.objects.get(username="wren"))
    uid, _, key = reset_path.split("/")[-2].partition("-")
    return {name: {"pk": row.pk, "kind": "page"} for name, row in rows.items()} | {
        "race": {"pk": race.pk, "username": me.username},
        "member": {"username": "wren"},
        "link": {"page": f"{bookmark.page:016x}"},
        "post": {"key": posts.publish(user=me, race=race).key},
        "tag name": {"name": "python"},
        "reset": {"uidb36": uid, "key": key},
        "confirm": {"key": "expired"},
        "unsubscribe": {"key": signing.Signer(salt="unsubscribe").sign(str(me.pk))},
        "": {},
    }


def main(password):
    me = community.add(password)
    me.is_staff = me.is_superuser = True
    me.save()
    blanks = add_what_the_demo_lacks(me)
    rebuild()
    mine, visitors = [], list(FOR_VISITORS)
    for route in ROUTES:
        if not route.is_api and (kind := route.key or route.names) in blanks:
            is_for_visitors = route.key or (route.is_entrance and "logout" not in route.pattern)
            (visitors if is_for_visitors else mine).append(route.path(blanks[kind]))
    mine += STATES.format(other=me.pk + 1, race=blanks["race"]["pk"]).split()
    for status in "future", "finished":
        mine.append(Race.objects.visible_to(me).with_status(status).first().get_absolute_url())
    # The password's pages come first, while the login is fresh enough to open them.
    mine.sort(key=lambda path: not path.startswith("/accounts/"))
    print(json.dumps({me.username: mine, "": visitors}))
