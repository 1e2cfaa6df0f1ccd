"""The tag engine as a member meets it, with the real worker."""

import pytest
from playwright.sync_api import expect

from tests.support.running_site import wait_until


@pytest.fixture(scope="module")
def members(site):
    olive, *crowd = site.add_members("olive", "ana", "ben", "cai")
    for member in crowd:
        for page, tags in enumerate([["javascript", "jquery", "ajax"], ["tea", "oolong"]] * 2):
            bookmark = {"url": f"https://crowd.example/{page}", "tag_names": tags, "shared": True}
            member.post("/api/bookmarks/", json=bookmark).raise_for_status()
    wait_until(lambda: len(olive.get("/api/tag-clusters/").json()["results"]) == 2, seconds=180)
    return olive


def test_the_form_suggests_as_i_type_and_learns_from_the_last_save(members, open_page):
    page = open_page("olive")
    page.goto("/bookmarks/new")
    page.fill("#id_url", "https://bread.example/rye")
    page.fill("#id_title", "Feeding a starter")
    page.fill("#id_tags", "baking tea ")
    expect(page.locator("#suggested-tags")).to_contain_text("In the same cluster as tea")
    page.get_by_label("Add the tag oolong").click()
    expect(page.locator("#id_tags")).to_have_value("baking tea oolong ")
    with page.expect_navigation():
        page.press("#id_title", "Enter")

    page.goto("/bookmarks/new?url=https://other.example/&title=A+wheat+starter")
    expect(page.get_by_label("Add the tag baking")).to_be_visible()
    page.get_by_label("Don’t suggest baking").click()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Add the tag tea", exact=True)).to_be_visible()
    expect(page.get_by_label("Add the tag baking")).to_have_count(0)


def test_the_map_leads_to_a_search_and_that_to_related_tags(members, open_page):
    page = open_page()
    page.goto("/tag-map/")
    page.locator(".tag-map a", has_text="jquery").click()
    page.locator(".card:target").get_by_role("link", name="javascript").click()
    page.locator(".related-tags").get_by_role("link", name="ajax").click()
    expect(page.locator("input[name=q]")).to_have_value("#javascript #ajax")
