from playwright.sync_api import expect

# Figure 4.2 of the thesis: how many people gave each page each tag.
FIGURE = {
    "Goal action of player 1": {"soccer": 3, "goal": 1},
    "Goal action of player 2": {"soccer": 3, "goal": 3},
    "Goal action of player 3": {"soccer": 2, "goal": 2},
    "Archery": {"shot": 2, "arrow": 2, "arc": 2},
    "Kart crash": {"goal": 2, "shot": 2},
}


def test_figure_4_2_plays_out_through_the_pages(site, open_page):
    *taggers, _ = site.add_members("ann", "bo", "cy", "seeker")
    for number, (title, counts) in enumerate(FIGURE.items()):
        for turn, tagger in enumerate(taggers):
            if tags := [tag for tag, count in counts.items() if count > turn]:
                fields = {
                    "url": f"{site.url}/health?video={number}",
                    "title": title,
                    "tag_names": tags,
                    "shared": True,
                }
                assert tagger.post("/api/bookmarks/", json=fields).ok
    page = open_page("seeker")
    page.get_by_role("link", name="Everyone", exact=True).click()
    page.fill("[name=q]", "shot")
    page.press("[name=q]", "Enter")
    titles, rows = page.locator(".bookmarks .title"), page.locator(".bookmarks > li")
    expect(titles).to_have_text(["Kart crash", "Archery"])

    page.get_by_role("link", name="Archery").click()
    expect(page).to_have_url(f"{site.url}/health?video=3")
    page.goto("/bookmarks?q=shot&scope=everyone")
    expect(titles).to_have_text(["Archery", "Kart crash"])
    expect(rows.first).to_contain_text("weight 3")

    page.goto("/tag/soccer")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="player 3").click(button="middle")
    expect(opened.value).to_have_url(f"{site.url}/health?video=2")
    page.reload()
    expect(rows.filter(has_text="player 3")).to_contain_text("weight 3")


def test_the_form_completes_tags_and_spots_a_saved_page(site, open_page):
    [olive] = site.add_members("olive")
    for number, tags in enumerate([["python", "pytest"], ["python"]]):
        olive.post(
            "/api/bookmarks/", json={"url": f"https://example.org/{number}", "tag_names": tags}
        )
    page = open_page("olive")
    page.goto("/bookmarks/new")
    page.fill("[name=url]", "http://www.example.org/0/")
    expect(page.get_by_text("You already saved this page")).to_be_visible()
    page.fill("[name=url]", "https://example.org/new")
    expect(page.get_by_text("You already saved this page")).to_be_hidden()
    page.fill("[name=title]", "Fresh")
    page.locator("[name=tags]").press_sequentially("web py")
    expect(page.get_by_role("option")).to_have_text(["python2", "pytest1"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Save").click()
    row = page.locator(".bookmarks > li").first
    expect(row.locator(".tags")).to_have_text("#web #python")
    row.get_by_role("button", name="Archive").click()
    expect(row.get_by_role("button", name="Unarchive")).to_be_visible()
