import pytest

from bookmarks.models import Bookmark
from bookmarks.upkeep.models import Rule
from bookmarks.upkeep.rules import rule_tags, save_rule


@pytest.mark.parametrize(
    ("pattern", "url", "matches"),
    [
        ("example.org", "https://www.example.org/a", True),
        ("https://WWW.Example.org/", "http://docs.example.org:8080", True),
        ("*.example.org", "https://a.example.org", True),
        ("example.org", "https://badexample.org/example.org", False),
        ("example.org/django", "https://example.org/Django/x?y", True),
        ("example.org/django", "https://example.org/django-cms", False),
        ("example.org/w?list", "https://example.org/w?v=1&list=2", True),
        ("example.org/w?list=1", "https://example.org/w?list=2", False),
        ("example.org/#/inbox", "https://example.org/#/inbox/1", True),
        ("bücher.example/é", "https://xn--bcher-kva.example/%C3%A9", True),
        ("example.org", "mailto:a@example.org", False),
    ],
)
def test_what_a_pattern_matches(owner, pattern, url, matches):
    save_rule(owner=owner, pattern=pattern, tag_names=["hit"])
    assert rule_tags(owner, url) == ["hit"] * matches


def test_rules_tag_new_bookmarks_of_their_owner_and_can_be_overruled(owner, stranger, api):
    client, url = api(owner), "https://example.org/a"
    client.post("/api/rules/", {"pattern": "example.org", "tag_names": ["Auto"]})
    assert client.get("/api/bookmarks/check/", {"url": url}).json()["auto_tags"] == ["auto"]
    sent = {"url": url, "tag_names": ["own"]}
    assert client.post("/api/bookmarks/", sent).json()["tag_names"] == ["auto", "own"]
    assert client.post("/api/bookmarks/", sent).json()["tag_names"] == ["own"]
    assert api(stranger).post("/api/bookmarks/", sent).json()["tag_names"] == ["own"]


def test_rules_can_be_applied_to_what_is_saved(save, owner, visit):
    save(owner, "a", url="https://a.example/", is_archived=True)
    save(owner, "b", url="https://b.example/")
    for tag in "xy":
        visit(owner).post("/rules/", {"pattern": "a.example", "tag_names": tag})
    visit(owner).post("/rules/apply/")
    assert sorted(it.tags for it in Bookmark.objects.all()) == ["a x y", "b"]


@pytest.mark.parametrize("pattern", ["/path", "two words", "example.org/*/a", "a" * 501])
def test_a_wrong_pattern_is_refused_and_kept_in_the_form(owner, visit, pattern):
    reply = visit(owner).post("/rules/", {"pattern": pattern, "tag_names": "a"})
    assert (reply.status_code, Rule.objects.count()) == (400, 0)
    assert f'value="{pattern}"' in reply.text


def test_only_its_owner_changes_a_rule(owner, stranger, api, visit):
    pk = save_rule(owner=owner, pattern="a.example", tag_names=["a"]).pk
    assert api(stranger).patch(f"/api/rules/{pk}/", {"tag_names": ["b"]}).status_code == 404
    assert visit(stranger).post(f"/rules/{pk}/delete/").status_code == 404
    changed = api(owner).patch(f"/api/rules/{pk}/", {"tag_names": ["b"]}).json()
    assert changed == {"id": pk, "pattern": "a.example", "tag_names": ["b"]}
    visit(owner).post(f"/rules/{pk}/delete/")
    assert not Rule.objects.exists()
