"""The index of one library, against a recount of its bookmarks."""

import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from recommender.core.tags.habits import Habits
from recommender.core.tags.library import Library
from recommender.core.tags.links import TaggedLink, Wording
from recommender.core.tags.own_tags import OwnTags
from recommender.core.tags.related import related_in_library
from recommender.core.tags.spelling import spelling_key, tag_words
from recommender.core.tags.suggest import Suggester

WORDS = ["bread", "rye", "oven", "lisp", "macro"]
NAMES = ["rye", "rye-bread", "ryebreads", "rye_bread", "bread", "breads", "é", "e"]
links = st.builds(
    TaggedLink,
    url=st.sampled_from(["https://a.example/x/y", "https://b.example/"]),
    title=st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join),
    description=st.just(""),
    tags=st.lists(st.sampled_from(["food", "code", "rye", "é"]), unique=True).map(tuple),
    time=st.integers(0, 5),
    id=st.integers(1, 12),
    page=st.just(0),
)


@given(st.lists(links | st.integers(1, 12), max_size=25), links)
def test_any_series_of_edits_suggests_what_a_fresh_index_does(steps, draft):
    library, current = Library(), {}
    for step in steps:
        if isinstance(step, int):
            current.pop(step, None)
            library = library.keeping(list(current))
        else:
            current[step.id] = step
            library = Library.from_bytes(library.saving([step]).to_bytes())
    fresh = Library.of(current.values())
    assert Suggester(Habits(library)).suggest(draft) == Suggester(Habits(fresh)).suggest(draft)


@given(st.lists(links, unique_by=lambda link: link.id), st.integers(0, 12))
def test_a_words_history_is_a_recount_of_the_earlier_bookmarks(saved, before):
    library = Library.of(saved)
    earlier = sorted(saved, key=lambda link: (link.time, link.id))[:before]
    history = Habits(library, len(earlier)).history(WORDS)
    for row, word in enumerate(WORDS):
        having = [link for link in earlier if link.tags and word in link.title.split()]
        recount = [sum(tag in link.tags for link in having) for tag in library.vocabulary]
        assert history.posts[row] == len(having)
        np.testing.assert_array_equal(history.term_tags[row], recount)


@given(st.text(), st.text())
def test_any_text_can_be_a_draft(url, title):
    suggestions = Suggester(Habits(Library())).suggest(TaggedLink(url, title))
    assert all(found.tag and found.reason and " " not in found.tag for found in suggestions)


def test_an_address_gives_its_host_folder_and_words():
    wording = Wording.of(TaggedLink("https://me:pw@WWW.Example.org:81/Docs/rye-bread?q=no#no"))
    assert (wording.host, wording.folder) == ("example.org", "example.org/docs")
    assert wording.address == ["example", "docs", "rye", "bread"]


def test_related_tags_come_from_the_bookmarks_that_have_every_searched_tag():
    tagged = ["apple pie baking", "apple pie baking", "apple pie", "apple iphone"]
    library = Library.of(TaggedLink(tags=tuple(t.split()), id=n) for n, t in enumerate(tagged))
    (found,) = related_in_library(["apple", "pie"], Habits(library), 5)
    assert (found.tag, found.reason) == ("baking", "On 2 of your 3 bookmarks tagged apple and pie")
    assert related_in_library(["unknown"], Habits(library), 5) == []


@given(st.lists(st.sampled_from(NAMES), unique=True), st.integers(0, len(NAMES)))
def test_tags_are_found_by_spelling_and_by_word(names, known):
    tags = OwnTags(names[:known]).including(names)
    keys = [spelling_key(name) for name in names]
    for name in NAMES:
        key, word = spelling_key(name), tag_words(name)[0]
        assert tags.spelled(key) == [at for at, other in enumerate(keys) if other == key]
        assert tags.with_word(word) == [at for at, it in enumerate(names) if word in tag_words(it)]
    twins = [at for at, key in enumerate(keys) if keys.count(key) > 1]
    assert sorted(tags.spelled_like_another()) == twins


def test_a_snapshot_with_no_index_of_its_tags_opens():
    arrays = dict(
        np.load(io.BytesIO(Library.of([TaggedLink(tags=("a", "rye-breads"))]).to_bytes()))
    )
    del arrays["spellings"], arrays["words"]
    np.savez(snapshot := io.BytesIO(), **arrays)
    tags = Library.from_bytes(snapshot.getvalue()).vocabulary
    assert tags.spelled("ryebread") == tags.with_word("bread") == [1]
