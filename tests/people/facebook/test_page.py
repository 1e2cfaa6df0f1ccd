import pytest

from people.facebook import graph
from tests.support.graph import EMPTY_500, HANG_UP, HTML_502, PAGE_ID

POST = {"message": "Zürich 10k & more", "link": "https://links.example.org/races/1/"}


def test_a_post_reaches_the_page(facebook):
    assert graph.post_to_page(**POST) == f"{PAGE_ID}_1"
    assert facebook.posts == [POST]


@pytest.mark.parametrize(
    ("fault", "error", "posted"),
    [
        (190, graph.DeadToken, 0),
        (200, graph.NotPermitted, 0),
        (32, graph.Throttled, 0),
        (506, graph.Duplicate, 0),
        (1609005, graph.GraphError, 0),
        *((fault, graph.Unanswered, 1) for fault in (EMPTY_500, HTML_502, HANG_UP)),
    ],
)
def test_a_failure_says_whether_the_post_may_exist_and_is_not_retried(
    facebook, fault, error, posted
):
    facebook.fail("feed", fault)
    with pytest.raises(graph.GraphError) as raised:
        graph.post_to_page(**POST)
    assert (raised.type, len(facebook.posts), facebook.calls) == (error, posted, ["feed"])


def test_an_error_does_not_repeat_the_token(facebook):
    with pytest.raises(graph.DeadToken, match=r"Malformed access token \[hidden\]"):
        graph.read_profile("EAAshort")


def test_with_no_page_nothing_is_sent(facebook, settings):
    settings.FACEBOOK_PAGE_ID = ""
    with pytest.raises(graph.NotPermitted, match="FACEBOOK_PAGE_ID"):
        graph.post_to_page(**POST)
    assert not facebook.calls
