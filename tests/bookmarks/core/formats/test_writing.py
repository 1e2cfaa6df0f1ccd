import csv
import io
import itertools

import pytest

from bookmarks.core.formats import Entry, read_entries
from bookmarks.core.formats.writing import WRITERS, write_csv, write_netscape

URL = "https://a.example/"


@pytest.mark.parametrize("name", WRITERS)
def test_output_starts_before_the_entries_end(name):
    endless = itertools.repeat(Entry(URL))
    assert URL.encode() in b"".join(itertools.islice(WRITERS[name].write(endless), 2))


@pytest.mark.parametrize("name", WRITERS)
def test_entries_across_pieces_all_come_back(name):
    entries = [Entry(f"{URL}{number}", visibility="private") for number in range(1001)]
    assert list(read_entries(io.BytesIO(b"".join(WRITERS[name].write(entries))))) == entries


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_csv_text_cannot_become_a_formula(text):
    written = b"".join(write_csv([Entry(URL, text, text, text, [text])])).decode("utf-8-sig")
    _, row = csv.reader(io.StringIO(written))
    assert row[1:5] == [f"'{text}"] * 4


def test_html_is_inert_and_private_to_other_programs():
    markup = '"><script>'
    entry = Entry(URL + markup, markup, markup, markup, [markup], visibility="friends")
    written = b"".join(write_netscape([entry])).decode()
    assert "<script" not in written
    assert 'PRIVATE="1"' in written
