import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def members(site):
    names = "keys", "bulk", "tags"
    return dict(zip(names, site.add_members(*names), strict=True))


def add(api, *titles, tags=()):
    for title in titles:
        sent = {"url": f"https://example.org/{title}", "title": title, "tag_names": list(tags)}
        api.post("/api/bookmarks/", json=sent).raise_for_status()


def test_the_keyboard_deletes_undoes_and_searches(members, open_page):
    add(members["keys"], "first", "second")
    page = open_page("keys")
    page.goto("/bookmarks")
    titles = page.locator(".bookmarks .title")
    for key in "jj#":
        page.keyboard.press(key)
    expect(titles).to_have_text(["second"])
    page.keyboard.press("u")
    expect(titles).to_have_text(["second", "first"])
    expect(titles.last).to_be_focused()
    page.keyboard.press("/")
    page.keyboard.type("jean")
    expect(page.get_by_role("search").locator("[name=q]")).to_have_value("jean")


@pytest.mark.parametrize("java_script_enabled", [True, False])
def test_a_selection_is_deleted_and_brought_back(members, open_page, java_script_enabled):
    add(members["bulk"], "one", "two", "three")
    page = open_page("bulk", java_script_enabled=java_script_enabled)
    page.goto("/bookmarks")
    page.get_by_role("link", name="Select").click()
    for row in range(2):
        page.locator("[name=ids]").nth(row).check()
    page.get_by_label("Action").select_option("delete")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".bookmarks .title")).to_have_text(["one"])
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".bookmarks .title")).to_have_text(["three", "two", "one"])


def test_the_worker_merges_tags_on_many_bookmarks(site, members, open_page):
    site.python(
        "from bookmarks import writing\n"
        "with writing.locked(User.objects.get(username='tags')) as library:\n"
        "    writing.add(library, [writing.Draft(f'https://example.org/{n}', tags='ab'[n % 2])"
        " for n in range(400)])"
    )
    page = open_page("tags")
    page.goto("/tags/")
    for name in "ab":
        page.get_by_label(f"Select {name}").check()
    page.get_by_role("button", name="Rename or merge").click()
    page.get_by_label("New name").fill("both")
    page.get_by_role("button", name="Merge").click()
    expect(page.locator(".notice")).to_contain_text("Changed 400 bookmarks")
    page.get_by_role("link", name="Go back").click()
    expect(page.locator(".tag-grid li")).to_have_text(["both 400"])
