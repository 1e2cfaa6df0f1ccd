"""What members type stays text, in whatever it is sent out in."""

import csv
import io

import pytest
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.urls import reverse
from icalendar import Calendar
from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from people import accounts, mail
from races.services import entering
from tests.promises.asking import Asker, good_query
from tests.promises.routes import ROUTES
from tests.promises.world import MARKUP, tag, undone
from tests.recommender.site import rebuild


def html_faults(source):
    for node in LexborHTMLParser(source).css("*"):
        if node.tag == "xss" or "xss" in node.attributes:
            yield node.html[:200]
        for name in "href", "src", "action", "formaction":
            if (node.attributes.get(name) or "").lower().startswith("javascript:xss"):
                yield node.html[:200]


def feed_faults(source):
    feed = etree.fromstring(source.encode())
    yield from (node.tag for node in feed.iter("xss"))
    # Feed readers show a description as HTML, and follow a link.
    for node in feed.iter("description"):
        yield from html_faults(node.text or "")
    yield from (node.text for node in feed.iter("link") if node.text.startswith("javascript:"))


def calendar_faults(source):
    (event,) = Calendar.from_ical(source).subcomponents
    if "XSS" in event or MARKUP not in event["summary"]:
        yield source


def csv_faults(source):
    header, *rows = csv.reader(io.StringIO(source))
    yield from (row for row in rows if len(row) != len(header))
    yield from (cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@")))


CHECKS = {
    "text/html": html_faults,
    "application/rss+xml": feed_faults,
    "text/calendar": calendar_faults,
    "text/csv": csv_faults,
}


def test_pages_feeds_calendars_and_spreadsheets(world, askers):
    rebuild()
    typed = dict.fromkeys(["q", "title", "description", "notes", "under", "challenge"], MARKUP)
    typed |= {"next": f"/{MARKUP}", "tags": tag("public"), "names": tag("public")}
    faults, kinds_with_text = [], set()
    for route in ROUTES:
        if route.is_api or route.is_entrance:
            continue
        # An export is a file for another program, and must keep its owner's bookmarklets.
        for path in set(route.paths_in(world)) - {"/export/html/"}:
            asked = [("owner", good_query(world)), ("friend", good_query(world))]
            for viewer, query in asked if route.names else [*asked, ("owner", typed)]:
                with undone():
                    reply = askers[viewer].get(path, query)
                if reply.kind in CHECKS and "xss" in reply:
                    kinds_with_text.add(reply.kind)
                    found = list(CHECKS[reply.kind](reply.body))
                    faults += [f"{viewer}: {path}: {fault}" for fault in found[:1]]
    assert not faults, "\n".join(faults)
    assert kinds_with_text == set(CHECKS)
    assert not LexborHTMLParser(askers["owner"].get("/export/html/").body).css("xss, [xss]")


def test_drawings_and_open_graph_tags_hold_the_text_as_typed(world, askers):
    rebuild()

    def page(path):
        return LexborHTMLParser(askers["visitor"].get(path).body)

    race, post, link = (world.things[what][0].blanks for what in ("race", "post", "link"))
    for path in f"/races/{race['pk']}/", f"/posts/{post['key']}/", f"/links/{link['page']}":
        assert MARKUP in page(path).css_first("meta[property='og:title']").attributes["content"]
    for path in f"/races/{race['pk']}/", "/tag-map/":
        assert "zpublic" in " ".join(drawing.text() for drawing in page(path).css("svg"))
        assert not page(path).css("xss, [xss]")


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_mail(world, settings, mailoutbox, visibility):
    settings.SENDS_MAIL, friend = True, world.friend
    EmailAddress.objects.create(user=friend, email="fred@example.org", verified=True)
    accounts.update_settings(user=friend, gets_mail=True)
    race = world.owner.races.get(visibility=visibility)
    entering.invite(user=world.owner, race=race, usernames=["fred"])
    mail.send_notifications(friend)
    message = mailoutbox[0].message()
    assert message.get_content_type() == "text/plain"
    assert "XSS" not in message
    assert MARKUP in mailoutbox[0].subject
    assert race.name in mailoutbox[0].body


def test_the_admin(world, make_user):
    asker = Asker(make_user("ada", is_staff=True, is_superuser=True))
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        paths = [reverse(f"{name}_changelist")]
        if row := model._base_manager.order_by("pk").last():
            paths.append(reverse(f"{name}_change", args=[row.pk]))
        for path in paths:
            reply = asker.get(path)
            assert reply.status == 200, path
            assert not list(html_faults(reply.body)), path
