from playwright.sync_api import expect


def test_a_member_logs_in(site, open_page):
    site.add_members("olive")
    page = open_page("olive")
    expect(page.locator(".account")).to_contain_text("olive")
