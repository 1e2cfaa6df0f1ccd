import pytest
from django.apps import apps
from django.urls import reverse

from bookmarks.models import Bookmark
from people.models import FriendRequest
from recommender.models import Generation, Taste
from tests.recommender.site import ASYNC, SERDE, TOKIO, rebuild, share

HTMX = {"HX-Request": "true"}


@pytest.fixture
def tokio(owner, stranger):
    share(owner, ASYNC, visibility="private")
    _, tokio, _ = share(stranger, ASYNC, TOKIO, SERDE)
    rebuild()
    return tokio


def test_discover_shows_pages_people_and_topics(visit, owner, tokio):
    page = visit(owner).get("/discover").text
    for text in "Tokio guide", "You both saved “Async book”", "Your topics", "Add friend":
        assert text in page


def test_a_visitor_is_sent_to_log_in(visit):
    assert "login" in visit(None).get("/discover").url


def test_the_buttons_work_without_scripts(visit, owner, stranger, tokio):
    olive = visit(owner)
    saved = olive.post(reverse("answer_page", args=["page", tokio.pk, "save"]), follow=True)
    asked = olive.post(reverse("answer_friend", args=["sam", "befriend"]), follow=True)
    assert "Saved “Tokio guide”." in saved.text
    assert "You asked sam to be your friend." in asked.text
    assert Bookmark.objects.filter(owner=owner, url=TOKIO).exists()
    assert FriendRequest.objects.filter(user=owner, other=stranger).exists()


def test_fragments_are_whole_pages_when_opened_directly(visit, owner, tokio):
    for address in reverse("friend_suggestions"), reverse("more_like_this", args=[tokio.page]):
        fragment, whole = visit(owner).get(address, headers=HTMX), visit(owner).get(address)
        assert ("<html" in fragment.text, "<html" in whole.text) == (False, True)
        assert all("Dismiss" in reply.text for reply in (fragment, whole))


def test_a_visitor_gets_more_like_a_public_page_only(visit, owner, tokio, save):
    found = visit(None).get(reverse("more_like_this", args=[tokio.page]), headers=HTMX).text
    assert ("Serde" in found, "Dismiss" in found) == (True, False)
    hidden = save(owner, "rust", visibility="friends")
    assert visit(None).get(reverse("more_like_this", args=[hidden.page])).status_code == 404


def test_others_text_stays_text_and_only_safe_addresses_are_links(visit, owner, stranger, save):
    save(owner, "rust <i>")
    save(stranger, "rust <i> .secret", url="javascript:alert(1)", title="<b>x", visibility="public")
    rebuild()
    page = visit(owner).get("/discover").text
    assert "&lt;b&gt;x" in page
    assert not any(text in page for text in ("<b>", "<i>", '"javascript:', ".secret"))


def test_a_newcomer_is_offered_the_sites_topics(visit, make_user, tokio):
    newcomer = visit(make_user("nia"))
    assert 'name="offered" value="rust"' in newcomer.get("/discover").text
    page = newcomer.post("/discover/topics", {"offered": "rust", "topics": "Jazz"}, follow=True)
    assert "You chose #rust." in page.text
    assert Taste.objects.get().topic_names == ["rust", "jazz"]


def test_a_refused_form_keeps_its_text(visit, owner):
    typed = "jazz " + "x" * 70
    reply = visit(owner).post("/discover/topics", {"topics": typed})
    assert (reply.status_code, typed in reply.text, "64" in reply.text) == (400, True, True)
    assert not Taste.objects.exists()


@pytest.fixture
def admin(visit, make_user):
    return visit(make_user("ada", is_staff=True, is_superuser=True))


def test_the_admin_shows_uptake_and_the_last_rebuild(admin, visit, owner, tokio):
    visit(owner).get("/discover")
    visit(owner).post(reverse("answer_page", args=["page", tokio.pk, "save"]))
    uptake = admin.get(reverse("admin:recommender_uptake_changelist")).text
    assert "<td>Pages</td><td>2</td><td>1</td><td>0</td><td>50.0%</td>" in uptake
    rebuilds, last = reverse("admin:recommender_generation_changelist"), Generation.objects.get()
    assert "Serving" in admin.get(rebuilds).text
    admin.post(rebuilds, {"action": "rebuild_now", "_selected_action": last.pk})
    assert "Still to do: snapshot" in admin.get(rebuilds).text


def test_every_admin_page_opens(admin, visit, owner, tokio):
    visit(owner).post(reverse("answer_friend", args=["sam", "dismiss"]))
    for model in apps.get_app_config("recommender").get_models():
        name = f"admin:recommender_{model._meta.model_name}"
        assert admin.get(reverse(f"{name}_changelist"), {"q": "olive"}).status_code == 200
        assert (
            admin.get(reverse(f"{name}_change", args=[model.objects.first().pk])).status_code == 200
        )
