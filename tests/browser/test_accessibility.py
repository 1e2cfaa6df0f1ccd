"""Every page, on the demo's data: axe-core finds nothing serious, and it fits a narrow phone."""

import json

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.support.running_site import PASSWORD, running_site

pytestmark = pytest.mark.slow

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
FIND = """async (rules) => {
  document.getAnimations().filter((it) => it instanceof CSSTransition).forEach((it) => it.finish());
  const only = rules ? {runOnly: rules} : {};
  const {violations} = await axe.run({resultTypes: ["violations"], preload: false, ...only});
  return violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => `${id} (${nodes.length}): ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
SETTLED = "!document.querySelector('.htmx-request, #api-docs > h1, #api-docs .loading')"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    facebook = {"FACEBOOK_APP_ID": "1", "FACEBOOK_APP_SECRET": "secret"}
    facebook |= dict.fromkeys(["FACEBOOK_GRAPH_URL", "FACEBOOK_WEB_URL"], "http://127.0.0.1:9")
    with running_site(tmp_path_factory.mktemp("site"), **facebook) as site:
        yield site


def faults_of(page):
    """All rules on a phone in the light; those that colour bears on, on a laptop in the dark."""
    page.wait_for_function(f"() => {SETTLED}")
    page.evaluate(AXE_SCRIPT)
    yield from page.evaluate(FIND, None)
    if (overflow := page.evaluate(OVERFLOW)) > 0:
        yield f"{overflow} px too wide"
    page.set_viewport_size(LAPTOP)
    page.emulate_media(color_scheme="dark")
    yield from (f"dark: {f}" for f in page.evaluate(FIND, ["color-contrast", "link-in-text-block"]))
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="light")


def test_every_page(site, open_page):
    listing = f"from tests.browser.demo_pages import main; main({PASSWORD!r})"
    faults, seen = [], set()
    for username, paths in json.loads(site.python(listing)).items():
        page = open_page(username or None, viewport=PHONE, reduced_motion="reduce")
        for path in paths:
            reply = page.request.get(path)
            # Not a fragment, a file, a form's target, or a page that was met already.
            is_page = reply.body().lower().lstrip().startswith(b"<!doctype html")
            place = (username, reply.url.partition("?next=")[0] if reply.ok else reply.status)
            assert reply.status < 500, path
            if is_page and place not in seen:
                seen.add(place)
                page.goto(reply.url)
                faults += [f"{path}: {' '.join(f.split())[:500]}" for f in faults_of(page)]
    assert not faults, "\n".join(faults)
    assert len(seen) > 80


def test_the_api_docs_with_an_operation_open(open_page):
    page = open_page(viewport=PHONE)
    page.goto("/api/docs/")
    page.click(".opblock-tag[data-tag=bookmarks]")
    page.click(".opblock-post .opblock-summary-control")
    page.wait_for_selector(".opblock-body .responses-table")
    assert not (faults := list(faults_of(page))), "\n".join(faults)


def test_a_faulty_page_is_found_out(open_page):
    page = open_page(viewport=PHONE)
    page.goto("/accounts/login/")
    page.eval_on_selector(
        "h1",
        """(heading) => {
          heading.style.cssText = "color: #222; width: 500px";
          heading.after(document.createElement("button"));
        }""",
    )
    found = " ".join(faults_of(page))
    assert all(fault in found for fault in ("button-name", "too wide", "dark: color-contrast"))
