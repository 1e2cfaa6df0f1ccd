import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookmarks.core.urls import UrlError, clean_url, host_of, is_linkable, page_of


@pytest.mark.parametrize(
    "url",
    [
        "https://my_blog.example.com/",
        "http://wiki/start",
        "https://nas:5001/",
        "http://[::1]:8080/x",
        "https://maps.example/?z=1&center=2&region=eu&copy=1",
        "https://bücher.example/größe",
        "ftp://files.example/a",
        "file:///home/notes.txt",
        "javascript:alert(1)",
        "mailto:olive@example.org",
        "tel:12345",
    ],
)
def test_addresses_are_kept_as_given(url):
    assert clean_url(f"  {url}\n") == url


@pytest.mark.parametrize(
    "typed", ["example.org", "www.example.org/a?b=c", "nas:5001/x", "localhost"]
)
def test_a_bare_host_gets_https(typed):
    assert clean_url(typed) == f"https://{typed}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("not an address", "not an address"),
        ("note: buy milk", "No address follows"),
        ("https://", "no host"),
        ("http:/example.org", "two slashes"),
        ("https://exa mple.org/", "not a host name"),
        ("https://example.org:99999/", "not a port"),
        ("https://a.example/\nhttps://b.example/", "line break"),
        ("https://example.org/\x00", "control character"),
        ("https://example.org/" + "a" * 8192, "limit is 8,192"),
    ],
)
def test_a_wrong_address_is_refused_with_its_cause(text, cause):
    with pytest.raises(UrlError, match=cause):
        clean_url(text)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://example.com", "http://WWW.Example.com/"),
        ("https://example.com/a", "https://example.com:443/a/"),
        ("https://example.com/?a=1&b=2", "https://example.com/?b=2&utm_source=x&a=1&fbclid=y"),
        ("https://bücher.example/é", "https://xn--bcher-kva.example/%C3%A9"),
        ("https://example.com/a", "https://example.com/a?#"),
    ],
)
def test_these_are_one_page(one, other):
    assert page_of(one) == page_of(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://example.com/a", "https://example.com/A"),
        ("https://example.com/#one", "https://example.com/#two"),
        ("https://example.com/a%2Fb", "https://example.com/a/b"),
        ("https://example.com/%E9", "https://example.com/%E8"),
        ("https://example.com/?a=1&a=2", "https://example.com/?a=2&a=1"),
        ("https://example.com:8443/", "https://example.com/"),
        ("ftp://example.com/", "https://example.com/"),
    ],
)
def test_these_are_two_pages(one, other):
    assert page_of(one) != page_of(other)


def test_the_host_is_the_one_that_a_browser_would_open():
    assert host_of("https://bank.example@evil.example/") == "evil.example"
    assert host_of("https://evil.example\\@bank.example/") == "evil.example"


def test_scripts_and_files_never_become_links():
    assert is_linkable("HTTPS://example.org")
    assert not any(
        map(is_linkable, ["JavaScript:x", "data:text/html,x", "file:///x", "java\tscript:x"])
    )


@given(st.sampled_from(["", "http://", "https://a.example"]), st.text())
def test_any_text_is_refused_or_stays_as_cleaned(start, text):
    try:
        url = clean_url(start + text)
    except UrlError:
        return
    assert clean_url(url) == url
    assert 0 <= page_of(url) < 2**63
