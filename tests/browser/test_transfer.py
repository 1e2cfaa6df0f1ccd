import json

import pytest
from playwright.sync_api import expect

from tests.bookmarks.transfer.samples import link, netscape, numbered_links
from tests.support.running_site import wait_until


def test_a_member_imports_exports_and_undoes(site, open_page, tmp_path):
    site.add_members("olive")
    file = tmp_path / "links.html"
    file.write_text(netscape(link("https://a.example/", 'TAGS="x"'), link("place:q", "", "Recent")))
    page = open_page("olive")
    page.goto("/import/")
    page.get_by_label("Bookmark file").set_input_files(file)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported 1 bookmark.")).to_be_visible()
    expect(page.locator("#remarks")).to_contain_text("Recent")
    report = page.url

    page.goto("/export/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download JSON").click()
    assert json.loads(download.value.path().read_text())[0]["tag_names"] == ["x"]

    page.goto(report)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo this import").click()
    expect(page.get_by_text("This import was undone.")).to_be_visible()


def test_an_oversized_file_is_refused_before_it_is_sent(site, open_page, tmp_path):
    site.add_members("sam")
    with (tmp_path / "large").open("wb") as file:
        file.truncate(251_000_000)
    page = open_page("sam")
    page.goto("/import/")
    field = page.get_by_label("Bookmark file")
    field.set_input_files(tmp_path / "large")
    assert "larger than 250 MB" in field.evaluate("field => field.validationMessage")


@pytest.mark.slow
def test_an_import_resumes_after_the_site_is_killed(site):
    (api,) = site.add_members("fred")
    started = api.post("/api/imports/", files={"file": numbered_links(30_000)}).json()
    address = f"/api/imports/{started['id']}/"
    wait_until(lambda: api.get(address).json()["added"])
    site.kill()
    # Stands in for waiting until the dead worker's lease runs out.
    site.python("Job.objects.exclude(leased_until=None).update(leased_until='2000-01-01T00:00Z')")
    site.start()
    wait_until(lambda: api.get(address).json()["state"] == "done", seconds=120)
    assert api.get(address).json()["added"] == len(api.get("/api/export/json/").json()) == 30_000
