from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bookmarks.core.highlight import Highlighter
from bookmarks.core.query import Added, And, Filter, Not, Or, QueryError, Text, parse

A, B, C = Text("a"), Text("b"), Text("c")


@pytest.mark.parametrize(
    ("query", "tree"),
    [
        ("a b OR c", Or((And((A, B)), C))),
        ("a and (b or not c)", And((A, Or((B, Not(C)))))),
        ("a -b", And((A, Not(B)))),
        ("not not a", A),
        ("“a b” 'c'", And((Text("a b"), C))),
        ("pyth*", Text("pyth*", prefix=True)),
        ("(#C#)", Filter("tag", "c#")),
        ("site:WWW.Example.org", Filter("site", "example.org")),
        ("before:2024-03", Added("before", date(2024, 3, 1))),
        ("after:2024", Added("after", date(2025, 1, 1))),
        ("a & b", And((A, B))),
        ("(https://a.example/x_(y)#z)", Filter("url", "https://a.example/x_(y)#z")),
    ],
)
def test_the_grammar(query, tree):
    assert parse(query) == tree


@pytest.mark.parametrize(
    "text",
    ["c#", "don't", "'tis", '5"', "print()", "--force", "-1", "!important", "or", "std::map"],
)
def test_ordinary_text_is_a_word(text):
    assert parse(text) == Text(text)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("a (b", r"never closed \(at character 3\)"),
        ("a b)", r"never opened \(at character 4\)"),
        ('a "b', r"quotation mark is never closed \(at character 3\)"),
        ("a or", r"“or” needs a term after it \(at character 3\)"),
        ("and a", r"“and” needs a term before it"),
        ("a before:soon", r"“soon” is not a date .* \(at character 3\)"),
        ("site:", "needs a value"),
        ("(" * 20 + "a" + ")" * 20, "nest 12 deep"),
        ("a " * 65, "64 terms"),
        ("a" * 9000, "8,192 characters"),
    ],
)
def test_a_malformed_query_says_where(query, message):
    with pytest.raises(QueryError, match=message):
        parse(query)


@pytest.mark.parametrize(
    ("query", "text", "marked"),
    [
        ("uber -b", "Größe <b> Über", "Größe &lt;b&gt; <mark>Über</mark>"),
        ("amp", "A & amp example", "A &amp; <mark>amp</mark> example"),
        ("pyth*", "Pythonic", "<mark>Pythonic</mark>"),
        ("東京", "東京都", "<mark>東京</mark>都"),
    ],
)
def test_matches_are_marked(query, text, marked):
    assert Highlighter(parse(query)).html(text) == marked


@settings(max_examples=300)
@given(st.text("ab ()\"'#-*!:\\orn<ß") | st.text())
def test_any_text_parses_or_is_explained(text):
    try:
        marked = Highlighter(parse(text)).html(text)
    except QueryError as error:
        assert "at character" in str(error)  # noqa: PT017
    else:
        assert "<" not in marked.replace("<mark>", "").replace("</mark>", "")
