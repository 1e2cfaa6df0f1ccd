import io
from datetime import UTC, datetime

import pytest

from bookmarks.core.formats import FormatError, read_entries


def read(body):
    source = f"<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n{body}\n</DL><p>\n"
    return list(read_entries(io.BytesIO(source.encode())))


def link(name, attributes="", note=None):
    item = f'<DT><A HREF="https://{name}.example/" {attributes}>{name}</A>\n'
    return item if note is None else f"{item}<DD>{note}\n"


def folder(name, *items, attributes=""):
    return f"<DT><H3 {attributes}>{name}</H3>\n<DL><p>\n{''.join(items)}</DL><p>\n"


def test_only_entities_with_a_semicolon_are_decoded():
    (entry,) = read(
        '<DT><A HREF="https://a.example/?a=1&amp;b=2&copy=3&notit;">&lt;&#233;&#x41;</A>'
    )
    assert (entry.url, entry.title) == ("https://a.example/?a=1&b=2&copy=3&notit;", "<éA")


def test_attributes_come_in_any_case_quoting_and_layout():
    (entry,) = read(
        "<dt>\n<a\n href='https://a.example/' Toread=1\n TAGS = \"a>b, c\"\n>T\n i</a\n>"
    )
    assert (entry.url, entry.title, entry.tags) == ("https://a.example/", "T i", ["a>b", "c"])
    assert entry.unread


def test_folders_nest_and_close():
    entries = read(
        folder("A", link("a"), folder("B", link("b")), folder("Empty"), link("c")) + link("d")
    )
    assert [entry.folders for entry in entries] == [[("A",)], [("A", "B")], [("A",)], []]


def test_a_browsers_own_containers_are_not_folders():
    toolbar = folder("Leiste", folder("A", link("a")), attributes='PERSONAL_TOOLBAR_FOLDER="true"')
    reading = folder("Liste", link("c"), attributes='id="com.apple.ReadingList"')
    entries = read(toolbar + folder("Other bookmarks", link("b")) + reading + link("d"))
    assert [(entry.folders, entry.unread) for entry in entries] == [
        ([("A",)], False),
        ([], False),
        ([], True),
        ([], False),
    ]


def test_the_description_of_a_folder_belongs_to_no_link():
    entries = read(link("a") + "<DT><H3>F</H3>\n<DD>About F\n<DL><p>" + link("b") + "</DL>")
    assert [(entry.description, entry.folders) for entry in entries] == [("", []), ("", [("F",)])]


@pytest.mark.parametrize(
    "note",
    [
        'See <a href="https://other.example/">this</a>',
        "<!-- unclosed <textarea> <li>x</li>",
        "Code:\n\n    indented\n\tmore",
        "One<hr>two </dl> three",
    ],
)
def test_a_note_keeps_raw_markup_and_layout(note):
    entries = read(folder("F", link("a", note=note), link("b", note=note), link("c")))
    assert [entry.description for entry in entries] == [note, note, ""]
    assert [entry.folders for entry in entries] == [[("F",)]] * 3


def test_linkdings_notes_and_archive_tag():
    attributes = 'TAGS="x,linkding:bookmarks.archived"'
    (entry,) = read(link("a", attributes, "About[linkding-notes]Mine[/linkding-notes]\n\r"))
    assert (entry.description, entry.notes) == ("About", "Mine")
    assert (entry.tags, entry.archived) == (["x"], True)


def test_placeholders_of_other_services_are_dropped():
    (entry,) = read(
        '<DT><A HREF="https://a.example/" TAGS="no_tag,system:unfiled">None</A>\n'
        "<DD>&lt;blockquote&gt;Quoted&lt;/blockquote&gt;"
    )
    assert (entry.title, entry.tags, entry.description) == ("", [], "Quoted")


@pytest.mark.parametrize(
    ("attribute", "expected"),
    [('PRIVATE=""', "public"), ('PRIVATE="maybe"', "private"), ("PRIVATE", "private"), ("", None)],
)
def test_privacy(attribute, expected):
    assert read(link("a", attribute))[0].visibility == expected


@pytest.mark.parametrize(
    "date", ["1616337559", "1616337559000", "1616337559000000", "21/Mar/2021:17:39:19 +0300"]
)
def test_dates_in_any_unit(date):
    (entry,) = read(link("a", f'ADD_DATE="{date}"'))
    assert entry.added == datetime(2021, 3, 21, 14, 39, 19, tzinfo=UTC)


@pytest.mark.parametrize("date", ["soon", "May", "9" * 30, "01/02/2024"])
def test_an_unreadable_date_is_remarked_on(date):
    (entry,) = read(link("a", f'ADD_DATE="{date}"'))
    assert entry.added is None
    assert date in entry.remarks[0]


def test_a_damaged_entry_spoils_no_other():
    entries = read(link("a") + '<DT><A HREF="https://b.exa\n' + link("c"))
    assert [bool(entry.defect) for entry in entries] == [False, True, False]


def test_folders_cannot_nest_without_end():
    with pytest.raises(FormatError, match="nested more than 100"):
        read("<DT><H3>F</H3><DL>" * 101)
