import pytest
from playwright.sync_api import expect

from tests.support.web import web_server


@pytest.fixture(scope="module")
def olive(site):
    return site.add_members("olive")[0]


def test_the_bookmarklet_takes_the_selection(olive, open_page):
    page = open_page("olive")
    page.goto("/capture/")
    bookmarklet = page.locator("#bookmarklet").get_attribute("href")
    with web_server() as web:
        html = "<meta charset=utf-8><title>Grüße & 100%</title><p>Chosen words</p><a>Run</a>"
        url = web.serve("/a?b=1&c=2", html)
        page.goto(url)
        page.locator("a").evaluate("(link, code) => link.href = code", bookmarklet)
        page.locator("p").select_text()
        with page.expect_popup() as opened:
            page.locator("a").evaluate("link => link.click()")
    with opened.value.expect_event("close"):
        opened.value.get_by_role("button", name="Save").click(no_wait_after=True)
    (saved,) = olive.get("/api/bookmarks/").json()["results"]
    expected = {"url": url, "title": "Grüße & 100%", "description": "Chosen words"}
    assert saved.items() >= expected.items()


def test_the_browser_accepts_the_manifest(olive, open_page):
    page = open_page("olive")
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert (manifest["errors"], "share_target" in manifest["data"]) == ([], True)
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}


def test_the_api_docs_work_from_this_site_alone(site, olive, open_page):
    page = open_page("olive")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/docs/")
    page.locator("#operations-tag-bundles").click()
    page.locator("#operations-bundles-bundles_create .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    page.locator("textarea").fill('{"name": "From the docs"}')
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table .response .response-col_status")).to_have_text("201")
    assert all(url.startswith((site.url, "data:")) for url in asked)
