"""Discover in a real browser, with suggestions from the real worker and no command."""

import pytest
from playwright.sync_api import expect

from tests.recommender.site import ASYNC, BREAD, PAGES, RYE, SERDE, TOKIO
from tests.support.running_site import wait_until


@pytest.fixture(scope="module", autouse=True)
def olive(site):
    olive, sam, bea, _ = site.add_members("olive", "sam", "bea", "nia")
    for member, urls in (bea, [BREAD, RYE]), (sam, [ASYNC, TOKIO, SERDE]), (olive, [ASYNC]):
        for url in urls:
            title, tags = PAGES[url]
            fields = {"url": url, "title": title, "tag_names": tags.split()}
            member.post(
                "/api/bookmarks/", json=fields | {"shared": member is not olive}
            ).raise_for_status()
    wait_until(
        lambda: len(olive.get("/api/suggestions/pages/").json()["results"]) == 2, seconds=180
    )
    return olive


def row(page, text):
    return page.locator(".suggested > li").filter(
        has=page.get_by_role("link", name=text, exact=True)
    )


def test_save_dismiss_and_befriend(open_page, olive):
    page = open_page("olive")
    page.goto("/discover")
    row(page, "Serde").get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("Dismissed “Serde”.")).to_be_focused()
    with page.expect_navigation():
        page.get_by_role("button", name="Undo").click()
    row(page, "Tokio guide").get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved “Tokio guide”.")).to_be_visible()
    assert olive.get("/api/bookmarks/").json()["count"] == 2

    page.goto("/friends/")
    expect(row(page, "sam")).to_contain_text("You both saved")
    row(page, "sam").get_by_role("button", name="Add friend").click()
    expect(page.get_by_text("You asked sam to be your friend.")).to_be_visible()


def test_a_newcomer_picks_a_topic_and_follows_a_trail(open_page):
    page = open_page("nia", viewport={"width": 360, "height": 740})
    page.goto("/discover")
    page.get_by_role("checkbox", name="baking").check()
    page.get_by_role("button", name="Show my suggestions").click()
    expect(row(page, "Rye bread")).to_contain_text("#baking")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    row(page, "Rye bread").get_by_role("link", name="More like this").click()
    expect(row(page, "Plain bread")).to_contain_text("Also tagged #baking.")
