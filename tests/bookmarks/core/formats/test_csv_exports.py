import io
from datetime import UTC, datetime

import pytest

from bookmarks.core.formats import Entry, FormatError, read_entries

CLEAN = (
    "title,url,time_added,tags,status\n"
    '"Café, “crème”",https://a.example/,1700000000,a|b c,archive\n'
    "Two,https://b.example/,,,unread\n"
)
ADDED = datetime(2023, 11, 14, 22, 13, 20, tzinfo=UTC)
EXPECTED = [
    Entry("https://a.example/", "Café, “crème”", tags=["a", "b c"], added=ADDED, archived=True),
    Entry("https://b.example/", "Two", unread=True),
]


def read(source, encoding="utf-8"):
    return list(read_entries(io.BytesIO(source.encode(encoding))))


def dates(*cells):
    rows = "".join(f'https://a.example/,"{cell}"\n' for cell in cells)
    return [entry.added for entry in read(f"url,created\n{rows}")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert read(CLEAN, encoding) == EXPECTED


@pytest.mark.parametrize(
    "source",
    [
        CLEAN.replace(",", ";").replace("Café;", "Café,"),
        "sep=\t\n" + CLEAN.replace(",", "\t").replace("Café\t", "Café,"),
        "My links,,,,\n\n" + CLEAN,
        CLEAN.replace("\n", "\r\n,,,,\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("title,url,time_added,tags,status", "Title, URL ,Time Added,TAGS,Status"),
        CLEAN.replace("Two,", "title,url,time_added,tags,status\nTwo,"),
        CLEAN.replace("archive", "Archive."),
    ],
)
def test_a_table_saved_by_a_spreadsheet_reads_like_a_clean_one(source):
    assert read(source) == EXPECTED


@pytest.mark.parametrize(
    "cell",
    [
        "1,700,000,000",
        "1700000000,0",
        "2023-11-14 22:13:20",
        "2023-11-14T23:13:20+01:00",
        "14.11.2023 22:13:20",
        "14/11/2023 22:13:20",
        "11/14/23 10:13:20 PM",
        "Tue, 14 Nov 2023 17:13:20 EST",
        "45244.925925926",
    ],
)
def test_date_spellings(cell):
    assert dates(cell) == [ADDED]


def test_a_date_without_separators_is_no_count_of_seconds():
    assert dates("20231114", "20231114221320") == [datetime(2023, 11, 14, tzinfo=UTC), ADDED]


def test_other_rows_settle_whether_the_day_comes_first():
    assert dates("01/02/2024", "13/02/2024")[0].month == 2
    assert dates("01/02/2024", "02/13/2024")[0].month == 1
    assert dates("02/02/2024")[0].month == 2


def test_an_ambiguous_date_is_refused():
    with pytest.raises(FormatError, match=r"Line 2.*01/02/2024.*year-month-day"):
        dates("01/02/2024")


def test_a_rounded_date_is_remarked_on():
    (entry,) = read("url,created\nhttps://a.example/,1.7E+09")
    assert entry.added == ADDED
    assert "rounded" in entry.remarks[0]


def test_an_unclosed_quote_names_its_line():
    with pytest.raises(FormatError, match="line 3"):
        read('url,title\nhttps://a.example/,A\nhttps://b.example/,"B\nhttps://c.example/,C\n')


def test_a_row_with_too_many_cells_is_not_guessed_at():
    (entry,) = read("title,url\nOne, two,https://a.example/\n")
    assert "Line 2 has more cells" in entry.defect


def test_raindrop():
    first, second = read(
        "id,title,note,excerpt,url,folder,tags,created,cover,highlights,favorite\n"
        '1,T,Mine,Theirs,https://a.example/,A / B,"x, y z",,,Quoted,true\n'
        "2,U,,,https://b.example/,Unsorted,,,,,false\n"
    )
    assert (first.description, first.notes) == ("Theirs", "Mine\n\nQuoted")
    assert (first.tags, first.folders) == (["x", "y z"], [("A", "B"), ("starred",)])
    assert second.folders == []


def test_instapaper():
    entries = read(
        "URL,Title,Selection,Folder,Timestamp,Tags\n"
        'https://a.example/,A,Chosen,Unread,,"[""x"",""y, z""]"\n'
        "https://b.example/,B,,Archive,,[]\n"
        "https://c.example/,C,,Recipes,,\n"
    )
    assert entries == [
        Entry("https://a.example/", "A", "Chosen", tags=["x", "y, z"], unread=True),
        Entry("https://b.example/", "B", archived=True),
        Entry("https://c.example/", "C", folders=[("Recipes",)]),
    ]


def test_diigo():
    (entry,) = read(
        "title,url,tags,description,comments,annotations,created_at\n"
        "T,https://a.example/,no_tag,About,Said,Marked,2023-11-14 22:13:20\n"
    )
    assert entry == Entry("https://a.example/", "T", "About", "Said\n\nMarked", added=ADDED)


def test_a_persons_own_table_is_read_by_synonyms_and_unused_columns_are_named_once():
    first, second = read(
        "Name,Title,Link,Comment,Category,Stars,Status\n"
        "Pat,T,https://a.example/,Mine,A/B,5,unread\n"
        "Pat,U,https://b.example/,,,4,\n"
    )
    assert (first.title, first.notes, first.folders) == ("T", "Mine", [("A", "B")])
    assert [remark.split("“")[1].split("”")[0] for remark in first.remarks] == ["Name", "Stars"]
    assert second.remarks == []


def test_keywords_are_understood_however_they_were_typed():
    (entry,) = read("url,visibility,unread,archived\nhttps://a.example/,Public.,ＴＲＵＥ,No\n")
    assert (entry.visibility, entry.unread, entry.archived) == ("public", True, False)
