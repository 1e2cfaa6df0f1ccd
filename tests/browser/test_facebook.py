import pytest
from playwright.sync_api import expect

from tests.support.graph import APP_SECRET, EMPTY_500, facebook_stand_in
from tests.support.running_site import running_site


@pytest.fixture(scope="module")
def facebook():
    with facebook_stand_in() as facebook:
        yield facebook


@pytest.fixture(scope="module")
def site(tmp_path_factory, facebook):
    with running_site(tmp_path_factory.mktemp("site"), **facebook.settings) as site:
        yield site


def join_with_facebook(page, username):
    page.goto("/accounts/login/?next=/settings/facebook/")
    page.get_by_role("button", name="Continue with Facebook").click()
    page.get_by_role("link", name="Continue").click()
    page.get_by_label("Username").fill(username)
    page.get_by_role("button", name="Create account").click()
    page.get_by_role("button", name="Continue").click()
    return page.locator("#facebook")


def test_two_friends_log_in_and_the_worker_finds_them(site, open_page, facebook):
    facebook.page_sizes = [0, 1]
    facebook.add_person("1", "Olive Oak", email="olive@example.org", friends=["2"])
    olive = join_with_facebook(open_page(), "olive")
    expect(olive).to_contain_text("None of your Facebook friends is here yet")

    facebook.add_person("2", "Fred Fir", friends=["1"], refuses={"user_friends"})
    fred = join_with_facebook(open_page(), "fred")
    facebook.fail("friends", EMPTY_500, after=1)
    fred.get_by_role("button", name="Share my list of friends").click()
    fred.page.get_by_role("link", name="Continue").click()
    expect(fred.get_by_role("link", name="Olive Oak")).to_be_visible()

    facebook.fail("permissions", 190, 463)
    olive.get_by_role("button", name="Look again now").click()
    olive.get_by_role("button", name="Reconnect").wait_for()
    facebook.at_keyboard = facebook.people["1"]
    olive.get_by_role("button", name="Reconnect").click()
    olive.page.get_by_role("link", name="Continue").click()
    expect(olive).to_contain_text("Your friends were last read")
    expect(olive.get_by_role("button", name="Add friend")).to_be_visible()

    log = site.log.read_text()
    assert "status 500" in log
    assert not [secret for secret in (APP_SECRET, *facebook.tokens) if secret in log]
