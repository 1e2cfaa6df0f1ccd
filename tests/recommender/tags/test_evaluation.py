import pytest

from recommender.core.community import Post
from recommender.core.tags import simulation
from recommender.core.tags.protocols import OneLibrary
from recommender.core.tags.public_tags import Clustering
from recommender.core.tags.related import related_in_public
from recommender.evaluation import clusters, reference_mcl, tags
from recommender.evaluation.datasets import read_dataset
from recommender.evaluation.experiment import Dataset, Run, Unsuitable
from tests.recommender.communities import clubs


def scores(table):
    return {method: score for method, score, *_ in table.rows}


def test_tags_in_a_community_where_savers_agree():
    posts = [
        Post(user, page, [f"about{page}"], time=turn)
        for user in range(30)
        for turn, page in enumerate(range(user, user + 8))
    ]
    (table,) = tags.run(Dataset("agreeing", posts), Run()).tables
    assert list(scores(table))[:3] == ["Most popular", "Base-Level Learning", "FolkRank"]
    # One right tag among five is an F1 of 1/3, and only the last member's page is new.
    assert scores(table)["Tagtrail"] == pytest.approx(29 / 30 / 3)


def test_the_hidden_tags_are_really_hidden():
    posts = [Post(n % 5, n // 2, [f"once{n}"], time=n) for n in range(200)]
    report = tags.run(Dataset("unguessable", posts), Run())
    assert [table.name for table in report.tables] == ["community", "library"]
    assert {score for table in report.tables for score in scores(table).values()} == {0}


def test_too_few_tagged_bookmarks_get_a_message():
    with pytest.raises(Unsuitable, match="20 tagged bookmarks"):
        tags.run(Dataset("bare", [Post(1, page) for page in range(50)]), Run())


@pytest.mark.parametrize(("has_mcl", "has_sklearn"), [(False, True), (True, False), (True, True)])
def test_clusters(has_mcl, has_sklearn, monkeypatch):
    if has_mcl and not reference_mcl.installed():
        pytest.skip("Install mcl to compare with it.")
    monkeypatch.setattr(reference_mcl, "installed", lambda: has_mcl)
    monkeypatch.setattr(clusters, "find_spec", lambda name: has_sklearn)
    for name, value in {"PAGES": 60, "TOPICS": 20, "SEARCHES_PER_SNAPSHOT": 5}.items():
        monkeypatch.setattr(simulation, name, value)
    report = clusters.run(Dataset("clubs", clubs(1, count=8)[0]), Run())
    clean, noisy, timing = report.tables
    assert len(clean.rows) == len(noisy.rows) == 4 * 6
    assert all(row[2] == 1 for row in clean.rows)
    assert all(row[2] < 1 for row in noisy.rows if row[0] == "ATC, cut-off 0")
    assert [row[-1] for row in timing.rows] == [1 if has_mcl and has_sklearn else None] * 2
    assert ("scikit-learn" in timing.note) == (not has_sklearn)


def test_suggestions_for_a_real_library_reach_their_target(real_data):
    (path,) = (real_data / "collection").glob("*.html")
    replay = OneLibrary(*tags.libraries_of(read_dataset(path)))
    assert replay.ours(replay.fitted(seed=0)) >= 0.36


def test_javascript_leads_to_jquery_and_ajax_on_delicious(real_data):
    clustering = Clustering(read_dataset(real_data / "hetrec-delicious").community)
    related = [found.tag for found in related_in_public(["javascript"], clustering)]
    assert {"jquery", "ajax"} <= set(related[:10])
