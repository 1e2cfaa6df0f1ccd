import contextlib
import gzip
import io
import json
import zipfile
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bookmarks.core.formats import Entry, FormatError, read_entries, read_exports, reading

URL = "https://a.example/"
ISO = "2023-11-14T22:13:20Z"
ADDED = datetime(2023, 11, 14, 22, 13, 20, tzinfo=UTC)
CSV = f"url,title\n{URL},T\n"


def entry(**fields):
    return Entry(URL, "T", added=ADDED, **fields)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def as_bytes(source):
    if isinstance(source, bytes):
        return source
    return (source if isinstance(source, str) else json.dumps(source)).encode()


def read(source):
    return list(read_entries(io.BytesIO(as_bytes(source))))


FIREFOX_LINK = {"type": "text/x-moz-place", "uri": URL, "title": "T", "dateAdded": 17 * 10**14}
CHROME_LINK = {"name": "T", "url": URL, "date_added": "13344473600000000"}
SAMPLES = {
    "Pinboard JSON": (
        [
            {
                "href": URL,
                "description": "T",
                "extended": "D",
                "time": ISO,
                "tags": "a b",
                "shared": "yes",
                "toread": "yes",
            }
        ],
        entry(description="D", tags=["a", "b"], visibility="public", unread=True),
    ),
    "Delicious JSON": (
        [
            {
                "url": URL,
                "title": "T",
                "tags": [""],
                "created": "1700000000",
                "others": 1,
                "private": "1",
            }
        ],
        entry(visibility="private"),
    ),
    "wallabag JSON": (
        [
            {
                "url": URL,
                "title": "T",
                "is_starred": 1,
                "is_archived": True,
                "created_at": "2023-11-15T00:13:20+0200",
                "annotations": [{"quote": "Q", "text": "N"}],
            }
        ],
        entry(notes="> Q\n\nN", folders=[("starred",)], archived=True),
    ),
    "wallabag 1 JSON": (
        [{"url": URL, "title": "T", "is_fav": "0", "is_read": "0", "tags": "a b,c"}],
        Entry(URL, "T", tags=["a b", "c"], unread=True),
    ),
    "Omnivore JSON": (
        [{"url": URL, "title": "T", "savedAt": ISO, "state": "Active", "labels": ["a"]}],
        entry(tags=["a"], unread=True),
    ),
    "Tagtrail or linkding JSON": (
        {
            "results": [
                {"url": URL, "title": "T", "tag_names": ["a"], "shared": False, "date_added": ISO}
            ]
        },
        entry(tags=["a"], visibility="private"),
    ),
    "Karakeep JSON": (
        {
            "lists": [{"id": "c", "name": "B", "parentId": "p"}, {"id": "p", "name": "A"}],
            "bookmarks": [
                {
                    "title": "T",
                    "content": {"url": URL},
                    "createdAt": 1700000000,
                    "note": "N",
                    "lists": ["c"],
                    "archived": True,
                }
            ],
        },
        entry(notes="N", folders=[("A", "B")], archived=True),
    ),
    "Linkwarden JSON": (
        {
            "pinnedLinks": [{"url": URL}],
            "collections": [
                {
                    "id": 1,
                    "name": "A",
                    "isPublic": True,
                    "links": [{"url": URL, "name": "T", "tags": [{"name": "a"}], "createdAt": ISO}],
                }
            ],
        },
        entry(tags=["a"], folders=[("A",), ("starred",)], visibility="public"),
    ),
    "Chrome bookmarks": (
        {
            "roots": {
                "other": {"name": "Other", "children": [{"name": "A", "children": [CHROME_LINK]}]}
            }
        },
        entry(folders=[("A",)]),
    ),
    "Firefox backup": (
        {
            "type": "text/x-moz-place-container",
            "children": [
                {"root": "tagsFolder", "children": [{"title": "a", "children": [FIREFOX_LINK]}]}
            ],
        },
        entry(tags=["a"]),
    ),
    "Pinboard or Delicious XML": (
        f'<?xml version="1.0"?><posts>'
        f'<post href="{URL}" description="T" tag="a b" time="{ISO}"/></posts>',
        entry(tags=["a", "b"], visibility="public"),
    ),
    "RSS": (
        f"<rss><channel><title>Feed</title><item><title>T</title><link>{URL}</link>"
        "<category>a</category><pubDate>Tue, 14 Nov 2023 22:13:20 GMT</pubDate>"
        "</item></channel></rss>",
        entry(tags=["a"]),
    ),
    "Pocket HTML": (
        f"<h1>Read Archive</h1>"
        f'<ul><li><a href="{URL}" time_added="1700000000" tags="a,b">T</a></li></ul>',
        entry(tags=["a", "b"], archived=True),
    ),
    "Instapaper HTML": (
        f'<h1>Recipes</h1><ol><li><a href="{URL}">T</a></ol>',
        Entry(URL, "T", folders=[("Recipes",)]),
    ),
    "Netscape HTML": (f'<DL><p><DT><A HREF="{URL}">T</A><DD>D</DL>', Entry(URL, "T", "D")),
    "CSV": (CSV, Entry(URL, "T")),
    "List of addresses": (f"{URL}\n\n", Entry(URL)),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_is_recognised_from_its_content(name):
    source, expected = SAMPLES[name]
    (export,) = read_exports(io.BytesIO(as_bytes(source)))
    assert (export.format, list(export.entries)) == (name, [expected])


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_reads_the_same_packed_or_as_utf_16(name):
    source, expected = SAMPLES[name]
    data = as_bytes(source)
    for variant in zipped({"x": data}), gzip.compress(data), data.decode().encode("utf-16"):
        assert read(variant) == [expected]


@pytest.mark.parametrize("title", ["Ultrabook™", "C◦mp◦se", "λC", "é", "e" * 40 + "é"])
def test_valid_utf_8_is_never_taken_for_another_encoding(title):
    assert read(f"url,title\n{URL},{title}")[0].title == title


def test_an_assumed_encoding_is_named():
    (export,) = read_exports(io.BytesIO(f"url,title\n{URL},é".encode("cp1252")))
    assert export.format == "CSV, read as windows-1252"


@pytest.mark.parametrize(("encoding", "title"), [("utf-8", "Grüße"), ("utf-8-sig", "Greetings")])
def test_a_stray_byte_in_utf8_spoils_only_itself(encoding, title):
    (export,) = read_exports(io.BytesIO(f"url,title\n{URL},{title}".encode(encoding) + b" \xe2"))
    assert [entry.title for entry in export.entries] == [f"{title} \ufffd"]
    assert export.format == "CSV, read as UTF-8 with \ufffd for its damaged bytes"


def test_windows_1252_that_is_utf8_in_places_stays_itself():
    (entry,) = read(f"url,title\n{URL},„Fuß“".encode("cp1252"))
    assert entry.title == "„Fuß“"


def test_a_zip_gives_its_parts_in_order_and_names_what_it_leaves_out():
    files = {"part_1.csv": CSV.replace(",T", ",U"), "part_0.csv": CSV, "readme.txt": "Hello"}
    files |= {"__MACOSX/._part_0.csv": "\0", "content/article.html": '<a href="https://b.example">'}
    assert [(entry.title, bool(entry.defect)) for entry in read(zipped(files))] == [
        ("T", False),
        ("U", False),
        ("readme.txt", True),
    ]


def test_omnivores_highlights_join_their_article():
    metadata = json.dumps([{"url": URL, "slug": "an-article", "savedAt": ISO}])
    files = {"highlights/an-article.md": "> Quoted\n\nMine\n", "metadata_0_to_20.json": metadata}
    assert [entry.notes for entry in read(zipped(files))] == ["> Quoted\n\nMine"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b" \n", "empty"),
        ("Dear diary", "not a bookmark export"),
        (bytes(range(256)), "not a bookmark export"),
        ('<html><ul><li><a href="https://a.example/">Log in</a>', "web page"),
        ('[{"href": "https://a.example/"},\n{"href": ', "cut short at line 2"),
        ('// saved\n[{"href": "https://a.example/"}]', "text above its JSON"),
        ({"name": "x"}, "JSON, but not"),
        ('<posts><post href="https://a.example/"/>\n<post', "cut short.*line 2"),
        ('<!DOCTYPE posts [<!ENTITY a "b">]><posts></posts>', "entities"),
        ("[" * 100_000, "nested too deeply"),
        ("<posts>" + "<a>" * 200, "nested too deeply"),
        ({"collections": [{"id": 1, "parentId": 1}]}, "nested more than"),
        (b"mozLz40\0...", "Firefox backup.*HTML"),
        (zipped({"[Content_Types].xml": ""}), "Save it as CSV"),
        (zipped({"a.csv": CSV})[:40], "damaged"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_file_that_cannot_be_read_says_why(source, cause):
    with pytest.raises(FormatError, match=cause):
        read(source)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: zipped({"a": data})])
def test_the_size_limit_holds_for_what_an_archive_unpacks_to(pack, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 1000)
    with pytest.raises(FormatError, match="than 250 MB"):
        read(pack(CSV.encode() * 100))


def read_or_refuse(source):
    with contextlib.suppress(FormatError):
        for found in read(source):
            texts = found.url, found.title, found.description, found.notes, *found.tags
            assert all(isinstance(value, str) for value in texts)


@settings(max_examples=400)
@given(
    st.sampled_from([as_bytes(source) for source, _ in SAMPLES.values()] + [zipped({"a": CSV})]),
    st.integers(0, 300),
    st.integers(0, 8),
    st.binary(max_size=4) | st.text('<>"&;,\n[]{}\\0-9e', max_size=4).map(str.encode),
)
def test_damage_anywhere_is_read_or_refused(data, start, length, patch):
    start %= len(data)
    read_or_refuse(data[:start] + patch + data[start + length :])


def with_one_value_replaced(value, replacement):
    yield replacement
    if isinstance(value, dict):
        for key, child in value.items():
            yield from ({**value, key: new} for new in with_one_value_replaced(child, replacement))
    elif isinstance(value, list):
        yield from ([new] for new in with_one_value_replaced(value[0], replacement))


@pytest.mark.parametrize(
    "replacement", [None, 1e300, -1, "\ud800", [], [[1]], {"name": {}}], ids=ascii
)
def test_json_values_of_the_wrong_type_are_read_or_refused(replacement):
    for source, _ in SAMPLES.values():
        for document in with_one_value_replaced(source, replacement):
            read_or_refuse(json.dumps(document))
