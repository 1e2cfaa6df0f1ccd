import pytest
from playwright.sync_api import expect

from tests.support.running_site import running_site, wait_until
from tests.support.web import web_server

SENTENCE = "The axolotl keeps its gills for life, and can grow back a lost limb in weeks."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.support.loopback_settings"}
    with running_site(tmp_path_factory.mktemp("site"), **settings) as site:
        yield site


def test_the_worker_fetches_a_saved_page_for_search_and_reading(site, open_page):
    (olive,) = site.add_members("olive")
    page = open_page("olive")
    with web_server() as web:
        picture = f'<img src="{web.url}/picture.png">'
        url = web.serve("/a", f"<title>Axolotls</title><article><p>{SENTENCE}</p>{picture}")
        olive.post("/api/bookmarks/", json={"url": url})
        wait_until(lambda: olive.get("/api/bookmarks/?q=gills").json()["count"], seconds=120)
        page.goto("/bookmarks?q=gills")
        page.get_by_role("link", name="Reader").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Axolotls")
        expect(page.locator(".text")).to_have_text(SENTENCE)
        assert web.requests == ["/a"]
