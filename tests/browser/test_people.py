import re
import socket

from playwright.sync_api import expect

from tests.support.accounts import authenticator_code
from tests.support.running_site import PASSWORD, wait_until


def sign_up(page, username, default):
    page.get_by_label("Username").fill(username)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.get_by_label(default).check()
    page.get_by_role("button", name="Continue").click()
    expect(page).not_to_have_url(re.compile("welcome"))


def test_the_admin_invites_a_friend(site, open_page):
    ada = open_page()
    ada.goto(wait_until(lambda: re.search(r"admin account: (\S+)", site.log.read_text()))[1])
    sign_up(ada, "ada", "Only me")
    ada.goto("/friends/")
    ada.get_by_role("link", name="Invite someone").click()
    ada.get_by_role("button", name="Make a link").click()

    nina = open_page(java_script_enabled=False)
    nina.goto(ada.inner_text("#secret"))
    sign_up(nina, "nina", "Friends")
    nina.goto("/people/ada/")
    nina.get_by_role("button", name="Add friend").click()
    expect(nina.get_by_role("button", name="Cancel request")).to_be_visible()

    ada.goto("/friends/")
    ada.get_by_role("link", name="Notifications, 2 unread").click()
    ada.get_by_role("link", name="nina wants to be your friend.").click()
    ada.locator(".requests").get_by_role("button", name="Accept").click()
    expect(ada.locator(".requests .ties")).to_contain_text("Friends")
    ada.goto("/admin/")
    expect(ada.get_by_role("link", name="Reports")).to_be_visible()


def test_two_factor_login(site, open_page):
    site.add_members("tess")
    page = open_page("tess")
    page.goto("/settings/security/")
    page.get_by_role("link", name="Set up").click()
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.fill("[name=code]", authenticator_code(page.inner_text("#authenticator_secret")))
    page.get_by_role("button", name="Turn on").click()
    recovery_code = page.inner_text("pre").split()[0]

    page = open_page("tess")
    page.fill("[name=code]", recovery_code)
    page.press("[name=code]", "Enter")
    expect(page.locator(".account")).to_contain_text("tess")


def test_the_real_server_tells_a_bare_proxy_from_a_browser(site):
    def signup_page(version):
        with socket.create_connection(("127.0.0.1", site.port)) as connection:
            headers = f"Host: 127.0.0.1:{site.port}\r\nConnection: close"
            connection.sendall(f"GET /accounts/signup/ {version}\r\n{headers}\r\n\r\n".encode())
            return connection.makefile("rb").read()

    assert b"Create an account" in signup_page("HTTP/1.1")
    assert b"By invitation only" in signup_page("HTTP/1.0")
