import threading

import pytest

from bookmarks.reader.core.pages import metadata_of
from bookmarks.reader.metadata import peek

HEAD = '<head>{}<title>{}</title><meta name="Description" content="{}"></head>'


@pytest.mark.parametrize(
    ("text", "encoding", "meta", "content_type"),
    [
        ("Grüße", "utf-8", '<meta charset="utf-8">', "text/html"),
        ("Ultrabook™", "utf-8", "", "text/html"),
        ("café", "latin-1", "", "text/html; charset=ISO-8859-1"),
        ("café", "latin-1", '<meta charset="iso-8859-1">', "text/html"),
        ("café", "latin-1", "", "text/html"),
        ("Почта", "koi8-r", '<meta charset="utf-8">', "text/html; charset=koi8-r"),
        ("日本語", "shift_jis", '<meta charset="shift_jis">', "text/html"),
        ("Grüße", "utf-16", "", "text/html"),
        ("Grüße", "utf-8", "", "text/html; charset=nonsense"),
        ("Grüße", "utf-8", '<meta charset="idna">', "text/html; charset=hex"),
    ],
)
def test_title_and_description_are_both_decoded(web, text, encoding, meta, content_type):
    page = HEAD.format(meta, text, text).encode(encoding)
    assert peek(web.serve("/a", page, content_type=content_type)) == (text, text)


def test_open_graph_stands_in_and_a_pictures_title_does_not(web):
    page = '<meta property="og:title" content=" A\n&amp; B\x08"><svg><title>Icon</title></svg>'
    assert peek(web.serve("/a", page)) == ("A & B", "")


def test_the_head_is_enough(web):
    released = threading.Event()

    def stalling():
        yield HEAD.format("", "Quick", "").encode()
        released.wait(60)

    assert peek(web.serve("/a", stalling)).title == "Quick"
    released.set()


def test_an_error_page_gives_nothing(web):
    assert peek(web.serve("/a", "<title>Not found</title>", status=404)) == ("", "")


@pytest.mark.parametrize("url", ["", "words", "http://", "http://[", "http://a.b:x", "data:,a"])
def test_what_is_no_address_gives_nothing(web, url):
    assert peek(url) == ("", "")


@pytest.mark.parametrize(
    "page",
    [
        '<?xml version="1.0" encoding="utf-8"?><!DOCTYPE html><html lang=en><head>{}</head>',
        "<!-- <title>Old</title> --><script>if (a<b) write('<title>')</script>{}",
        "<p " + " ".join(f"a{n}=1" for n in range(50_000)) + ">{}",
    ],
    ids=["xhtml", "decoys", "50,000 attributes"],
)
def test_awkward_markup_is_read(page):
    head = """<TITLE>a < b &amp; c</TITLE><meta content='"x" <y>' name=description>"""
    assert metadata_of(page.format(head)) == ("a < b & c", '"x" <y>')


def test_an_empty_page_gives_nothing(web):
    assert peek(web.serve("/a", "")) == ("", "")
