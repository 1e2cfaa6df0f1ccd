from hypothesis import given
from hypothesis import strategies as st

from bookmarks.core.query import Filter, parse, tag_query
from bookmarks.core.tags import lineage, listed_tags, shareable, typed_tags


def test_typed_tags_part_at_commas_and_spaces():
    assert typed_tags("C, c++  C# #Python,,python") == ["c", "c++", "c#", "python"]


def test_a_listed_tag_keeps_its_words_together():
    assert listed_tags([" Machine  Learning ", "a,b", "Cafe\u0301"]) == [
        "machine-learning",
        "a",
        "b",
        "café",
    ]


def test_nesting():
    assert typed_tags("/a//b/") == ["a/b"]
    assert lineage("a/b/c") == ["a", "a/b", "a/b/c"]


def test_dotted_and_addressed_tags_are_not_shareable():
    assert shareable([".secret", "for:fred", "node.js"]) == ["node.js"]


@given(st.text() | st.text("#/-, ()'\"\\aİ"))
def test_any_tag_survives_the_form_and_can_be_searched(text):
    tags = listed_tags([text])
    assert typed_tags(" ".join(tags)) == tags
    for tag in tags:
        assert parse(tag_query(tag)) == Filter("tag", tag)
