import pytest

from recommender.core.tags.habits import Habits
from recommender.core.tags.library import Library
from recommender.core.tags.links import TaggedLink
from recommender.core.tags.merges import find_merges


def merges(*saved):
    filler = [(f"unrelated{n}", f"thing{n}") for n in range(10)]
    links = (
        TaggedLink(title=title, tags=tuple(tags.split()), id=n)
        for n, (tags, title) in enumerate([*saved, *filler])
    )
    return [(m.source, m.target, m.reason) for m in find_merges(Habits(Library.of(links)))]


@pytest.mark.parametrize(
    ("rare", "usual", "reason"),
    [
        ("web20", "web2.0", "Two spellings of one tag"),
        ("cafe", "café", "Two spellings of one tag"),
        ("web_design", "webdesign", "Two spellings of one tag"),
        ("recipe", "recipes", "Singular and plural"),
        ("libraries", "library", "Singular and plural"),
        ("movies", "movie", "Singular and plural"),
        ("caches", "cache", "Singular and plural"),
        ("boxes", "box", "Singular and plural"),
        ("films", "movies", "Two words for one thing"),
        ("js", "javascript", "Two words for one thing"),
    ],
)
def test_the_rarer_form_is_merged_into_the_usual(rare, usual, reason):
    assert merges((usual, "one"), (usual, "two"), (rare, "three")) == [(rare, usual, reason)]


@pytest.mark.parametrize(
    "pair",
    ["c c++", "c# c++", "new news", "window windows", "1.0 10", ".work work", "python2 python3"],
)
def test_different_tags_are_left_apart(pair):
    assert merges(*[(tag, "the same title") for tag in pair.split()]) == []


@pytest.mark.parametrize("pair", ["july julie", "indy indie", "psych psyche"])
def test_two_singulars_are_not_called_singular_and_plural(pair):
    one, other = pair.split()
    assert merges((one, "neural nets"), (other, "rye bread")) == []


@pytest.mark.parametrize(
    "pair",
    ["ml machine-learning", "recusion recursion", "myth mythology", "web-design design-web"],
)
def test_like_names_are_merged_only_when_used_for_like_pages(pair):
    one, other = pair.split()
    assert len(merges((one, "neural nets"), (other, "neural nets"))) == 1
    assert merges((one, "neural nets"), (other, "rye bread")) == []


def test_unlike_names_are_merged_when_used_alike_and_not_together():
    titles = ["rye bread oven", "wheat bread oven", "rye wheat flour", "oven flour starter"]
    assert len(merges(*[(tag, title) for tag in ("baking", "loaves") for title in titles])) == 1
    assert merges(*[("baking loaves", title) for title in titles]) == []
