import numpy as np
import pytest

from recommender.core.community import Community, Post
from recommender.core.tags import ranker
from recommender.core.tags.baselines import FolkRank, base_level
from recommender.core.tags.habits import Habits
from recommender.core.tags.library import Library
from recommender.core.tags.links import TaggedLink
from recommender.core.tags.protocols import OneLibrary, f1
from recommender.core.tags.public_evidence import PagePost
from recommender.core.tags.public_tags import Clustering
from recommender.core.tags.suggest import Suggester


def link(title="", tags="", url="", **more):
    return TaggedLink(url=url, title=title, tags=tuple(tags.split()), **more)


def habits(*saved):
    return Habits(Library.of(one._replace(id=n, time=n) for n, one in enumerate(saved)))


def community(*tagged):
    posts = [Post(user, page, t.split()) for page, t in enumerate(tagged) for user in range(3)]
    return Clustering(Community.of(posts))


def names(suggestions):
    return [found.tag for found in suggestions]


OTHER_THINGS = [link(f"Thing{n}", f"other{n}") for n in range(12)]


def test_a_word_brings_the_tag_that_it_had_before():
    mine = habits(
        link("Rye starter", "baking"), link("A starter for wheat", "baking"), *OTHER_THINGS
    )
    first, *_ = Suggester(mine).suggest(link("Feeding a starter"))
    assert (first.tag, first.reason) == ("baking", "On 2 of your 2 tagged bookmarks with “starter”")


def test_a_host_brings_the_tag_that_it_had_before():
    papers = [link(url=f"https://arxiv.org/{n}", tags="paper") for n in range(3)]
    first, *_ = Suggester(habits(*papers, *OTHER_THINGS)).suggest(link(url="http://arxiv.org/9"))
    assert first.tag == "paper"
    assert first.reason.startswith("On 3 of your 3 tagged bookmarks")


def test_the_page_text_counts():
    suggester = Suggester(habits(link("Loaf", "sourdough"), *OTHER_THINGS))
    assert names(suggester.suggest(link()))[0] != "sourdough"
    first, *_ = suggester.suggest(link(), page_text="Sourdough needs time. Feed the sourdough.")
    assert (first.tag, first.reason) == (
        "sourdough",
        "Your tag, in the description or text",
    )


def test_a_tag_is_found_in_a_title_without_spaces():
    first, *_ = Suggester(habits(link("x", "日本語"), *OTHER_THINGS)).suggest(
        link("やさしい日本語の本")
    )
    assert (first.tag, first.reason) == ("日本語", "Your tag, in the title")


def test_the_communitys_tags_come_in_my_spelling():
    others = [PagePost(["web20"]), PagePost(["web20", "ajax"])]
    found = Suggester(habits(link("x", "web2.0"))).suggest(link(), others)
    assert [(one.tag, one.reason) for one in found] == [
        ("web2.0", "2 others tagged this page web20"),
        ("ajax", "Someone else gave this page this tag"),
    ]


def test_a_new_tag_of_two_words_gets_my_separator():
    found = Suggester(habits(link("x", "type_theory"))).suggest(link("Category theory"))
    assert "category_theory" in names(found)


def test_a_newcomer_with_only_an_address_gets_its_words():
    found = Suggester(habits()).suggest(link(url="https://www.gnu.org/emacs/index.html"))
    assert {(one.tag, one.reason) for one in found} == {
        ("gnu", "In the address"),
        ("emacs", "In the address"),
    }


def test_what_is_typed_is_not_offered_in_any_spelling():
    found = Suggester(habits(link("x", "recipes soup"))).suggest(link("Recipe", "recipe"))
    assert names(found) == ["soup"]


def test_a_newcomer_gets_the_cluster_of_what_they_typed():
    found = Suggester(habits(), community("python django", "tea oolong")).suggest(
        link(tags="python")
    )
    assert [(one.tag, one.reason) for one in found] == [("django", "In the same cluster as python")]


@pytest.mark.parametrize(("typed", "meant"), [("apple pie", "baking"), ("apple mac", "iphone")])
def test_an_ambiguous_tag_is_read_by_the_tags_around_it(typed, meant):
    senses = ["apple pie baking", "apple mac iphone"]
    mine = habits(*[link(tags=tags) for tags in senses * 3], *OTHER_THINGS)
    for suggester in Suggester(mine), Suggester(habits(), community(*senses)):
        assert names(suggester.suggest(link(tags=typed)))[0] == meant


def test_an_old_interest_fades():
    old, new = [link("Web framework", "perl")] * 30, [link("Web framework", "rust")] * 10
    found = names(Suggester(habits(*old, *OTHER_THINGS * 10, *new)).suggest(link("A framework")))
    assert found.index("rust") < found.index("perl")


def test_a_dismissal_removes_a_tag_and_counts_against_its_cluster():
    public = community("poker casino", "maths odds")
    others = [PagePost(["poker", "casino"])] * 3 + [PagePost(["maths"])] * 2
    before = names(Suggester(habits(), public).suggest(link(), others))
    after = names(
        Suggester(habits(), public, dismissed={"casinos", "casino"}).suggest(link(), others)
    )
    assert before.index("poker") < before.index("maths")
    assert after.index("poker") > after.index("maths")
    assert "casino" not in after


def test_a_fit_learns_a_habit_that_the_defaults_do_not_have():
    # This member never tags with a word of the title, and files everything in a fixed round.
    saved = [
        link(" ".join(f"t{(n + k) % 12}" for k in range(1, 7)), f"t{n % 12}", id=n, time=n)
        for n in range(240)
    ]
    replay = OneLibrary(saved)
    fitted = ranker.Ranker.from_json(replay.fitted(seed=0).to_json())
    assert replay.ours(fitted) > replay.ours(None) + 0.2


def test_too_few_examples_or_other_signals_give_no_ranker():
    assert ranker.fit([]) is None
    assert ranker.Ranker.from_json(ranker.DEFAULT_RANKER.to_json() | {"signals": ["old"]}) is None


def test_f1_comes_from_mean_precision_and_mean_recall():
    score = f1([["a", "b"], ["x"]], [link(tags="a b c d"), link(tags="y")])
    assert score == pytest.approx(2 * 0.2 * 0.25 / 0.45)


def test_base_level_learning_sums_a_power_of_each_age():
    scores = base_level([link(tags="a", time=1), link(tags="a", time=97), link(tags="b", time=100)])
    assert scores == pytest.approx({"a": np.log(1 / 10 + 1 / 2), "b": 0})


def test_folkrank_prefers_the_tags_of_the_member_and_the_page():
    libraries = [[link(tags=tag, page=page)] for page, tag in enumerate(["a", "mine", "its", "z"])]
    assert set(FolkRank(libraries).suggest(user=1, page=2, count=2)) == {"mine", "its"}
