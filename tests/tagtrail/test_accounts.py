import io
import json
import zipfile
from datetime import timedelta

from django.apps import apps
from django.core.management import call_command
from django.utils import timezone

from bookmarks import clicks
from bookmarks.models import Cell
from people.models import User
from tagtrail.accounts import delete_member
from tests.support.recount import assert_all_adds_up


def test_a_member_downloads_their_own_data_only(visit, owner, friend, save):
    save(owner, notes="my note")
    save(friend, notes="their note", visibility="public")
    archive = zipfile.ZipFile(io.BytesIO(visit(owner).get("/settings/data.zip").getvalue()))
    files = {name: json.loads(archive.read(name)) for name in archive.namelist()}
    assert files.keys() >= {"library.json", "bookmarks.json", "people.json", "races.json"}
    assert "my note" in str(files["library.json"])
    assert "their note" not in str(files)
    assert owner.password not in str(files)


def test_deleting_an_account_takes_its_counts_with_it(visit, owner, friend, save, run_jobs):
    for user in (owner, friend):
        page = save(user, "a", url="https://example.org", visibility="public")
    clicks.count_click(user=owner, opened=clicks.Opened(page, True, ["a"]))
    client = visit(owner)
    assert "Your username is olive" in client.post("/settings/delete/", {"username": "x"}).text
    client.post("/settings/delete/", {"username": "olive"})
    assert visit(friend).get("/people/olive/").status_code == 404
    run_jobs()
    assert list(User.objects.all()) == [friend]
    assert Cell.objects.get().weight == 1
    assert_all_adds_up()


def test_what_an_import_adds_during_the_erasing_is_uncounted_too(owner, save, monkeypatch):
    def import_meanwhile(user):
        save(user, "a", visibility="public")

    monkeypatch.setattr("races.takeout.erase", import_meanwhile)
    delete_member(owner)
    assert_all_adds_up()


def test_the_only_admin_cannot_leave(visit, make_user):
    admin = make_user("ada", is_superuser=True)
    assert "only admin" in visit(admin).post("/settings/delete/", {"username": "ada"}).text
    assert User.objects.get().is_active


def test_the_demo_comes_and_goes_without_a_trace(make_user, save, client):
    save(make_user("robin"), "python", url="https://www.djangoproject.com/", visibility="public")
    ours = [
        model
        for model in apps.get_models()
        if model.__module__.startswith(("bookmarks", "races", "people"))
    ]
    before = {model: model.objects.count() for model in ours}
    call_command("demo", stdout=(printed := io.StringIO()), stderr=io.StringIO())
    _, username, _, password = printed.getvalue().split()
    assert client.login(username=username, password=password)
    assert client.get("/api/suggestions/friends/").json()["results"]
    call_command("demo", "--remove", stdout=io.StringIO())
    assert {model: model.objects.count() for model in ours} == before
    assert_all_adds_up()


def test_an_admin_erases_a_member_after_being_asked(visit, make_user, owner, save, run_jobs):
    save(owner, "a", visibility="public")
    client = visit(make_user("ada", is_superuser=True, is_staff=True))
    chosen = {"action": "erase", "_selected_action": owner.pk}
    assert "cannot be undone" in client.post("/admin/people/user/", chosen).text
    run_jobs()
    assert Cell.objects.exists()
    client.post("/admin/people/user/", chosen | {"confirmed": "yes"})
    run_jobs()
    assert not Cell.objects.exists()


def test_a_race_outlives_its_organiser(api, owner, friend):
    start = timezone.now()
    fields = {"name": "5K", "sport": "running", "distance_m": 5000, "visibility": "friends"}
    race = (
        api(owner)
        .post("/api/races/", fields | {"starts_at": start, "ends_at": start + timedelta(hours=1)})
        .json()
    )
    api(friend).post(f"/api/races/{race['id']}/join/")
    delete_member(owner)
    assert api(friend).get(f"/api/races/{race['id']}/").json()["visibility"] == "private"
