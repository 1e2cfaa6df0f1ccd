from collections import OrderedDict
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from bookmarks import writing
from bookmarks.models import PageText
from bookmarks.services import delete_bookmarks, edit_bookmark
from people.models import Block
from recommender.models import Uptake
from recommender.tags import libraries
from recommender.tags import rebuild as steps
from recommender.tags.models import LearnedLibrary, SiteTagWeights

SHARED_PAGE = "https://crowd.example/0"


def fill(owner, count, visibility="private", start=0):
    drafts = [
        writing.Draft(
            f"https://many.example/{n}", f"word{n % 9}", tags=f"t{n % 9}", visibility=visibility
        )
        for n in range(start, start + count)
    ]
    with writing.locked(owner) as library:
        return list(writing.add(library, drafts).values())


def test_suggestions_follow_each_save_edit_and_deletion_at_once(owner, save, suggest):
    assert "baking" not in suggest(owner, title="A rye starter")
    bookmark = save(owner, "baking", title="Feeding a starter")
    reason = suggest(owner, title="A rye starter")["baking"]
    assert reason == "On your one tagged bookmark with “starter”"
    edit_bookmark(owner=owner, pk=bookmark.pk, tag_names=["bread"])
    assert list(suggest(owner)) == ["bread"]
    delete_bookmarks(owner=owner, ids=[bookmark.pk])
    save(owner, "tea")
    assert list(suggest(owner)) == ["tea"]


def test_a_process_with_a_snapshot_agrees_with_one_that_followed_every_change(
    owner, save, suggest, run_jobs, monkeypatch
):
    ids = fill(owner, 150)
    suggest(owner)
    run_jobs()
    assert LearnedLibrary.objects.get(owner=owner).ranker
    suggest(owner)
    delete_bookmarks(owner=owner, ids=ids[:3])
    suggest(owner)
    save(owner, "fresh", title="word3")
    followed = suggest(owner, title="word3")
    monkeypatch.setattr(libraries, "_kept", OrderedDict())
    assert suggest(owner, title="word3") == followed
    assert "fresh" in followed


def test_a_library_is_learned_again_only_after_enough_change(owner, suggest, run_jobs):
    def learned_size(added, start):
        fill(owner, added, start=start)
        suggest(owner)
        run_jobs()
        return LearnedLibrary.objects.values_list("size", flat=True).first()

    assert learned_size(50, start=0) is None
    assert learned_size(50, start=50) == 100
    assert learned_size(5, start=100) == 100
    assert learned_size(6, start=105) == 111


def test_the_newest_bookmarks_serve_until_a_huge_import_is_indexed(
    owner, save, suggest, run_jobs, monkeypatch
):
    monkeypatch.setattr(libraries, "MOST_CATCHING_UP", 20)
    save(owner, "ancient", title="Papyrus", date_added=datetime(2001, 1, 1, tzinfo=UTC))
    fill(owner, 100)
    assert "ancient" not in suggest(owner, title="Papyrus")
    assert next(iter(suggest(owner, title="word3"))) == "t3"
    run_jobs()
    assert "ancient" in suggest(owner, title="Papyrus")


def test_a_rebuild_learns_large_libraries_and_the_sites_weights(owner, rebuild, monkeypatch):
    monkeypatch.setattr(steps, "LARGE_LIBRARY", 150)
    fill(owner, 150, visibility="public")
    rebuild()
    assert LearnedLibrary.objects.get().size == 150
    assert SiteTagWeights.objects.count() == 1


def test_only_so_many_libraries_stay_in_memory(make_user, save, suggest, monkeypatch):
    monkeypatch.setattr(libraries, "KEPT_MEMBERS", 2)
    members = [make_user(f"member{n}") for n in range(3)]
    for member in members * 2:
        save(member, member.username)
        assert list(suggest(member)) == [member.username]
    assert len(libraries._kept) == 2


def test_others_public_tags_for_the_page_need_no_rebuild(owner, crowd, suggest):
    found = suggest(owner, url="http://www.crowd.example/0?utm_source=mail")
    assert found["jquery"] == "3 others gave this page this tag"


def test_a_typed_tag_brings_its_cluster(owner, crowd, suggest, rebuild):
    rebuild()
    assert suggest(owner, tags="Tea") == {"oolong": "In the same cluster as tea"}


def test_my_stored_text_of_the_page_counts_and_nobody_elses(owner, stranger, save, suggest):
    for member in owner, stranger:
        save(member, "sourdough")
    PageText.objects.create(bookmark=save(owner, url=SHARED_PAGE), text="Sourdough, mostly.")
    assert suggest(owner, url=SHARED_PAGE)["sourdough"].endswith("description or text")
    assert not suggest(stranger, url=SHARED_PAGE)["sourdough"].endswith("description or text")


def test_nothing_hidden_moves_what_another_member_is_offered(
    owner, friend, crowd, save, api, rebuild
):
    def offered():
        rebuild()
        paths = [
            f"suggestions/tags/?url={SHARED_PAGE}&title=secret+word1&tags=ajax",
            "suggestions/tags/related/?tags=javascript",
            "tag-clusters/",
        ]
        return [api(friend).get(f"/api/{path}").json() for path in paths]

    public = save(owner, "tea", url="https://crowd.example/2", visibility="public")
    before = offered()
    save(owner, "secret javascript", url=SHARED_PAGE, visibility="friends")
    save(owner, "secret ajax", url="https://crowd.example/1", visibility="private")
    edit_bookmark(owner=owner, pk=public.pk, tag_names=["tea", ".secret", "for:fred"])
    fill(owner, 150)
    assert all(reply["results"] for reply in before)
    assert offered() == before


def test_a_blocked_members_tags_for_the_page_are_left_out(owner, stranger, save, suggest):
    save(stranger, "rude", url=SHARED_PAGE, visibility="public")
    assert "rude" in suggest(owner, url=SHARED_PAGE)
    Block.objects.create(user=owner, other=stranger)
    assert "rude" not in suggest(owner, url=SHARED_PAGE)


def test_a_tag_that_went_private_is_gone_before_the_next_rebuild(
    owner, stranger, save, suggest, api, rebuild
):
    save(owner, "health", visibility="public")
    bookmark = save(owner, "health diagnosis", visibility="public")
    rebuild()
    assert "diagnosis" in suggest(stranger, tags="health")
    edit_bookmark(owner=owner, pk=bookmark.pk, visibility="private")
    assert suggest(stranger, tags="health") == {}
    assert api(stranger).get("/api/tag-clusters/").json()["results"][0]["tags"] == ["health"]


def test_a_dismissal_lasts_until_it_is_taken_back(owner, save, suggest, api):
    save(owner, "tea")
    dismissal = {"kind": "tag", "key": "tea"}
    assert api(owner).post("/api/suggestions/tags/dismiss/", dismissal).status_code == 204
    assert suggest(owner) == {}
    api(owner).post("/api/suggestions/tags/restore/", dismissal)
    assert list(suggest(owner)) == ["tea"]


def test_the_form_shows_text_as_text_and_counts_uptake(owner, save, visit):
    save(owner, '<b>"x"')
    page = visit(owner).get(reverse("suggested_tags")).text
    assert 'data-add-tag="&lt;b&gt;&quot;x&quot;"' in page
    assert "<b>" not in page
    visit(owner).post(reverse("accept_tag"))
    assert list(Uptake.objects.values_list("kind", "shown", "accepted")) == [("tag", 1, 1)]


@pytest.mark.parametrize("path", ["/suggestions/tags/", "/api/suggestions/tags/"])
def test_a_tag_counts_as_shown_once_for_each_bookmark(owner, save, visit, api, path):
    client = api(owner) if path.startswith("/api/") else visit(owner)

    def shown_after(*titles):
        for title in titles:
            client.get(path, {"title": title})
        return Uptake.objects.get().shown

    save(owner, "tea")
    assert shown_after("", "t", "the") == 1
    assert shown_after("oolong", "", "oolong") == 2
    save(owner, "tea")
    assert shown_after("") == 3


@pytest.mark.parametrize("query", [{"title": "x" * 1001}, {"tags": "x" * 65}, {"limit": 0}])
def test_input_past_a_limit_is_refused_by_name(owner, api, visit, query):
    for reply in (
        api(owner).get("/api/suggestions/tags/", query),
        visit(owner).get(reverse("suggested_tags"), query),
    ):
        assert reply.status_code == 400
        assert next(iter(query)) in reply.text


def test_a_half_typed_address_is_no_error(owner, suggest):
    assert list(suggest(owner, url="https://[", title="Tea")) == ["tea"]


def test_a_visitor_gets_no_suggestions(api, visit):
    assert api(None).get("/api/suggestions/tags/").status_code == 401
    assert visit(None).get(reverse("suggested_tags")).status_code == 302


def test_queries_do_not_grow_with_the_library(owner, crowd, visit, rebuild):
    def queries():
        client, draft = visit(owner), {"url": SHARED_PAGE, "title": "word1 word2", "tags": "tea"}
        client.get(reverse("suggested_tags"), draft)
        with CaptureQueriesContext(connection) as captured:
            client.get(reverse("suggested_tags"), draft)
        return len(captured)

    rebuild()
    fill(owner, 2)
    few = queries()
    fill(owner, 80, start=2)
    assert queries() == few
