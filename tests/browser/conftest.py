import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.running_site import PASSWORD

expect.set_options(timeout=30_000)


# Playwright leaves an event loop running, in which Django refuses queries: so not for the session.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        assert not os.environ.get("CI"), "CI must run the browser tests, but has no Chromium."
        pytest.skip("Install Chromium to run the browser tests.")
    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[loopback_only])


@pytest.fixture
def open_page(browser, site):
    """`open_page("olive")` is a logged-in tab. A script error or CSP breach fails the test."""
    contexts, problems = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def open_page(username=None, **options):
        contexts.append(browser.new_context(base_url=site.url, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", note_breach)
        if username:
            page.goto("/accounts/login/")
            page.fill("[name=login]", username)
            page.fill("[name=password]", PASSWORD)
            with page.expect_navigation():
                page.press("[name=password]", "Enter")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems
