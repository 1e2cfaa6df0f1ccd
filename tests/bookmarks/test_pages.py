from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from bookmarks.selectors import popular_tags
from bookmarks.tasks import start_digests
from people.models import Notification

FORM = {"url": "https://example.org/a", "title": "Typed", "tags": "a, b", "visibility": "private"}


def texts(response, selector=".bookmarks .title"):
    return [node.text().strip() for node in LexborHTMLParser(response.text).css(selector)]


def attribute(response, selector, name):
    node = LexborHTMLParser(response.text).css_first(selector)
    return node and node.attributes[name]


def test_add_edit_archive_and_delete_without_scripts(visit, owner):
    client = visit(owner)
    assert texts(client.post("/bookmarks/new", FORM, follow=True)) == ["Typed"]
    pk = owner.bookmarks.get(tags="a b").pk
    assert texts(client.post(f"/bookmarks/{pk}/edit", FORM | {"title": "New"}, follow=True)) == [
        "New"
    ]
    assert texts(client.post("/bookmarks/act", {"archive": pk}, follow=True)) == []
    assert texts(client.get("/bookmarks?q=!archived")) == ["New"]
    client.post("/bookmarks/act", {"delete": pk})
    assert not owner.bookmarks.exists()


def test_a_refused_form_names_the_cause_and_keeps_its_text(visit, owner):
    response = visit(owner).post("/bookmarks/new", FORM | {"url": "https://", "notes": "mine"})
    assert texts(response, ".errorlist") == ["The address has no host name."]
    assert texts(response, "[name=notes]") == ["mine"]
    assert not owner.bookmarks.exists()


def test_adding_a_saved_page_shows_both_versions_and_overwrites_nothing(visit, owner, save):
    saved = save(owner, "old", url=FORM["url"], notes="kept")
    response = visit(owner).post("/bookmarks/new", FORM | {"notes": "added"})
    assert attribute(response, "#bookmark-form", "action") == f"/bookmarks/{saved.pk}/edit"
    assert attribute(response, "[name=tags]", "value") == "old a b"
    assert texts(response, "[name=notes]") == ["kept\n\nadded"]
    assert owner.bookmarks.get().tags == "old"


def test_a_malformed_query_is_explained_and_kept(visit, owner):
    response = visit(owner).get("/bookmarks", {"q": "a (b"})
    assert texts(response, ".notice.error") == ["This bracket is never closed (at character 3)."]
    assert attribute(response, "[name=q]", "value") == "a (b"


@pytest.mark.parametrize("query", ["", "#a", "#a&sort=newest"])
def test_paging_visits_each_bookmark_once_in_both_directions(visit, owner, save, query):
    now = timezone.now()
    for number in range(65):
        save(owner, "a", title=str(number), date_added=now)
    client, pages = visit(owner), []
    address = f"?q={query.replace('#', '%23')}"
    while address:
        pages.append(texts(response := client.get(f"/bookmarks{address}")))
        address = attribute(response, "[rel=next]", "href")
    assert [title for page in pages for title in page] == [str(n) for n in range(64, -1, -1)]
    assert texts(client.get("/bookmarks" + attribute(response, "[rel=prev]", "href"))) == pages[1]


def test_a_result_redirects_only_its_searcher(visit, owner, stranger, save):
    saved = save(owner, "a", url="https://example.org/é", visibility="public")
    href = attribute(visit(owner).get("/tag/a"), ".bookmarks .title", "href")
    assert visit(owner).get(href)["Location"] == "https://example.org/%C3%A9"
    for other in (stranger, None):
        assert visit(other).get(href)["Location"] == reverse("link", args=[saved.page])
    assert visit(owner).get(href + "x").status_code == 400


def test_text_stays_text(visit, owner, save):
    markup = "<img src=x>"
    notes = f"**bold** {markup} ![x](https://example.org/x.png) [x](javascript:alert(1))"
    saved = save(
        owner, "<img>", url="javascript:alert(1)", title=markup, description=markup, notes=notes
    )
    for path in ("/bookmarks", "/bookmarks?q=img", reverse("link", args=[saved.page])):
        response = visit(owner).get(path)
        assert texts(response, "main img, [href^=javascript]") == []
        assert texts(response, ".notes strong") == ["bold"]


def test_a_links_page_shows_only_the_savers_that_the_viewer_may_see(
    visit, owner, friend, stranger, save
):
    path = reverse("link", args=[save(owner, "a .b", url=FORM["url"], visibility="friends").page])
    assert visit(stranger).get(path).status_code == 404
    save(stranger, "c", url=FORM["url"], visibility="public")
    assert texts(visit(friend).get(path), ".meta a") == ["sam", "#c", "olive", "#a"]
    assert texts(visit(None).get(path), ".meta a") == ["sam", "#c"]


def test_save_to_mine_copies_nothing_owner_only(visit, owner, friend, save):
    theirs = save(owner, "a .b", title="T", notes="secret", visibility="friends")
    friend.default_visibility = "public"
    friend.save()
    visit(friend).post(reverse("save_to_mine", args=[theirs.pk]))
    mine = friend.bookmarks.get()
    assert (mine.title, mine.tags, mine.notes, mine.visibility) == ("T", "a", "", "private")


def test_a_private_bookmark_can_be_sent_to_a_friend_only(visit, owner, friend, stranger, save):
    path = reverse(
        "bookmark_send", args=[save(owner, "hidden", title="T", description="hidden").pk]
    )
    assert visit(owner).post(path, {"to": "sam"}).status_code == 400
    visit(owner).post(path, {"to": "fred", "message": "Look"})
    response = visit(friend).get(Notification.objects.get(user=friend).path)
    assert texts(response, "h1, .link-head .notice") == ["T", "olive sent you this: “Look”"]
    assert "hidden" not in texts(response, ".columns")[0]


def test_the_digest_counts_yesterdays_shared_bookmarks(owner, friend, stranger, save, run_jobs):
    yesterday = timezone.now() - timedelta(days=1)
    for visibility in ("private", "friends", "public"):
        save(owner, visibility=visibility, date_added=yesterday)
    for _ in range(2):
        start_digests.enqueue()
        run_jobs()
    assert list(Notification.objects.values_list("user", "text")) == [
        (friend.pk, "olive saved 2 new bookmarks")
    ]


def test_a_visitor_sees_what_is_public_most_saved_first(visit, owner, friend, save):
    for user in (owner, friend):
        save(user, url=FORM["url"], title="twice", visibility="public")
    save(owner, title="once", visibility="public")
    save(owner, title="hidden", visibility="friends")
    assert texts(visit(None).get("/")) == texts(visit(None).get("/popular")) == ["twice", "once"]


@pytest.mark.parametrize(
    "path",
    ["/bookmarks", "/network", "/popular", "/tag/a", "/people/fred/bookmarks/", "/api/bookmarks/"],
)
def test_queries_do_not_grow_with_rows(visit, owner, friend, save, path):
    client, counts = visit(owner), []
    for rows in (5, 8):
        for _ in range(rows):
            save(owner, "a")
            save(friend, "a", visibility="public")
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[0]


def test_popular_tags_are_those_that_the_most_members_use(owner, friend, stranger, save):
    for user in (owner, friend):
        save(user, "shared .dotted", visibility="public")
    for _ in range(5):
        save(stranger, "spam", visibility="public")
        save(owner, "hidden", visibility="friends")
    assert popular_tags(1) == [("shared", 2)]
    assert popular_tags(9) == [("spam", 5), ("shared", 2)]
