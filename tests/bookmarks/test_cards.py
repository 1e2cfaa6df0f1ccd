import pytest
from django.urls import reverse

from bookmarks.services import edit_bookmark
from tests.support.open_graph import assert_is_card, dialog_link, open_graph

URL = "https://example.org/trails"


def test_a_public_link_has_tags_and_a_card(save, visit, api, owner):
    bookmark = save(owner, "maps", url=URL, title="Trails & <hills>", visibility="public")
    share = api(owner).get(f"/api/bookmarks/{bookmark.pk}/share/").json()
    page = visit(None).get(share["url"])
    tags = open_graph(page)
    assert (tags["og:url"], tags["og:title"]) == (share["url"], "Trails & <hills>")
    assert tags["og:description"] == "From example.org · Tagged #maps"
    assert dialog_link(page) == share["dialog_url"]
    assert_is_card(visit(None).get(tags["og:image"]))


def test_what_is_not_public_changes_no_card(save, visit, owner, friend, stranger):
    public = save(stranger, "maps", url=URL, title="Trails", visibility="public")
    path = reverse("link", args=[public.page])
    before = open_graph(visit(None).get(path))
    save(owner, "secret", url=URL, title="Mine", description="Hidden", visibility="friends")
    edit_bookmark(owner=stranger, pk=public.pk, notes="Mine", tag_names=["maps", ".dot", "for:me"])
    for viewer in (None, owner, friend, stranger):
        assert open_graph(visit(viewer).get(path)) == before


@pytest.mark.parametrize("visibility", ["friends", "private"])
def test_a_link_that_is_no_longer_public_has_no_card(save, visit, api, owner, visibility):
    bookmark = save(owner, visibility="public")
    path = reverse("link", args=[bookmark.page])
    image = open_graph(visit(None).get(path))["og:image"]
    edit_bookmark(owner=owner, pk=bookmark.pk, visibility=visibility)
    assert open_graph(visit(owner).get(path)) == {}
    assert [visit(viewer).get(image).status_code for viewer in (None, owner)] == [404, 404]
    assert api(owner).get(f"/api/bookmarks/{bookmark.pk}/share/").status_code == 404
