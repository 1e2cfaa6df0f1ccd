"""Small helps for someone who is new to the site."""

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from bookmarks.reader.models import Consent
from common.models import Job


@pytest.mark.parametrize("path", ["/discover", "/popular", "/bookmarks/new"])
def test_a_stray_end_slash_is_dropped(visit, owner, path):
    assert visit(owner).get(f"{path}/?q=a/").url == f"{path}?q=a/"


@pytest.mark.parametrize("path", ["/nowhere/", "/bookmarks/999/edit", "/%2Fexample.org/"])
def test_other_wrong_addresses_are_not_found(visit, owner, path):
    assert visit(owner).get(path).status_code == 404


def test_sign_up_points_to_the_first_run_link_until_there_is_an_admin(visit, make_user, settings):
    settings.SIGNUP = "open"
    assert "To become the admin" in visit(None).get("/accounts/signup/").text
    make_user("ada", is_superuser=True)
    assert "To become the admin" not in visit(None).get("/accounts/signup/").text


def test_half_a_word_is_offered_as_a_prefix_of_what_the_viewer_may_see(
    visit, save, owner, stranger
):
    save(owner, title="Monad tutorials")
    assert "search for mona* tut*" in visit(owner).get("/bookmarks?q=mona+tut").text
    assert "start that way" not in visit(owner).get("/bookmarks?q=xylo").text
    assert "start that way" not in visit(stranger).get("/bookmarks?q=mona&scope=everyone").text


def test_a_misspelt_state_gets_the_list_of_states(visit, owner):
    assert "A state is one of" in visit(owner).get("/bookmarks?q=!unred").text


def test_an_import_offers_fetching_only_while_that_is_the_members_choice(
    visit, owner, run_jobs, settings
):
    client = visit(owner)
    file = SimpleUploadedFile("links.txt", b"https://example.org/")
    report = client.post("/import/", {"file": file}).url
    run_jobs()
    offer = "Choose whether to fetch them"
    assert offer not in client.get(report).text
    settings.FETCH_PAGES = True
    assert offer in client.get(report).text
    Consent.objects.update_or_create(owner=owner, defaults={"fetches_imports": True})
    assert offer not in client.get(report).text


def test_the_admin_opens_with_the_state_of_the_site(visit, make_user, owner):
    Job.objects.create(kind="broken", lane="quick", failures=2)
    page = visit(make_user("ada", is_staff=True, is_superuser=True)).get("/admin/").text
    assert "2 active" in page
    assert "1 failing" in page
    assert "none yet" in page


def test_a_moderator_sees_only_the_queue_there(visit, make_user):
    moderator = make_user("mo", is_staff=True)
    moderator.user_permissions.add(Permission.objects.get(codename="change_report"))
    page = visit(moderator).get("/admin/").text
    assert "0 open" in page
    assert "Background jobs" not in page


def test_the_token_page_gives_apps_the_sites_address_and_not_its_own(visit, owner, settings):
    settings.BASE_URL_IS_STATED = False
    assert "<code>http://testserver</code>" in visit(owner).get("/settings/tokens/").text
