import pytest

from bookmarks.models import Bookmark

URL = "https://example.org/a?b=1&c=2"


@pytest.mark.parametrize(
    ("shared", "expected"),
    [
        ({"title": "T", "url": URL, "text": "Quoted"}, (URL, "T", "Quoted")),
        ({"title": "T", "text": URL}, (URL, "T", "")),
        ({"text": f"A headline {URL}"}, (URL, "A headline", "")),
        (
            {"title": "T", "text": "https://example.org/A_(b)"},
            ("https://example.org/A_(b)", "T", ""),
        ),
        ({"text": "No link"}, ("", "No link", "")),
    ],
)
def test_a_share_fills_in_the_form_and_saves_nothing(owner, visit, shared, expected):
    client = visit(owner)
    target = client.get("/manifest.webmanifest").json()["share_target"]
    sent = {target["params"][name]: value for name, value in shared.items()}
    form = client.get(target["action"], sent, follow=True).context["form"]
    assert (form["url"].value(), form["title"].value(), form["description"].value()) == expected
    assert not Bookmark.objects.exists()
