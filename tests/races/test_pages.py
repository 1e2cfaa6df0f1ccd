import json
import random
import zipfile

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from people.models import Block, User
from races import board, demo
from races.core.progress import MARKS
from races.models import Entry, Race
from races.urls import race_api, race_pages
from tagtrail.accounts import all_data
from tests.races.tracks import run


def models():
    return [
        *apps.get_app_config("races").get_models(),
        *apps.get_app_config("training").get_models(),
    ]


def crowd(race, size):
    runners = User.objects.bulk_create(User(username=f"r{race.pk}-{n}") for n in range(size))
    Entry.objects.bulk_create(
        Entry(
            race=race,
            user=runner,
            distance_m=1000,
            time_s=200 + n,
            finished=True,
            marks=[(200 + n) * (mark + 1) / MARKS for mark in range(MARKS)],
        )
        for n, runner in enumerate(runners)
    )
    return runners


@pytest.fixture
def members(make_user, befriend, clock):
    members = [make_user(f"demo{n}", is_demo=True) for n in range(4)]
    befriend(*members[:2])
    demo.add(members, random.Random(1))
    return members


def test_every_route_of_a_hidden_race_gives_404(visit, stranger, make_race):
    race, client = make_race(visibility="friends"), visit(stranger)
    for prefix, routes in [("races", race_pages), ("api/races", race_api)]:
        for route in routes:
            tail = str(route.pattern).replace("<slug:key>", "k").replace("<str:username>", "olive")
            path = f"/{prefix}/{race.pk}/{tail}"
            body = {"data": {"points": []}, "content_type": "application/json"}
            replies = [client.get(path), client.post(path, **body), client.delete(path)]
            statuses = {reply.status_code for reply in replies} - {405}
            assert statuses == {404}, path


def test_access_follows_friendships_and_blocks_at_once(visit, owner, stranger, befriend, make_race):
    path, client = make_race(visibility="friends").get_absolute_url(), visit(stranger)
    assert client.get(path).status_code == 404
    befriend(owner, stranger)
    assert (client.get(path).status_code, visit(None).get(path).status_code) == (200, 404)
    Block.objects.create(user=owner, other=stranger)
    assert client.get(path).status_code == 404


def test_others_never_see_coordinates(visit, owner, friend, race, send):
    send(friend, race, run(4, 100))
    tails = ["", "live/", "results/", "results.csv"]
    paths = [f"/races/{race.pk}/{tail}" for tail in tails]
    for path in [*paths, f"/api/races/{race.pk}/rank/", f"/api/races/{race.pk}/evolution/"]:
        text = visit(owner).get(path).getvalue().decode()
        assert "fred" in text
        assert "39.21" not in text
        assert "9.128" not in text


def test_names_stay_text(visit, make_user, make_race, send):
    runner = make_user("eve", display_name="<b>Eve</b>")
    race = make_race(runner, name="<b>K</b>", description="<b>Hi</b>")
    send(runner, race, run(4, 100))
    page = visit(runner).get(race.get_absolute_url()).text
    assert "&lt;b&gt;Eve" in page
    assert "<b>" not in page


def test_the_rank_shows_speed_and_pace_in_the_members_units(visit, make_user, friend, race, send):
    send(friend, race, run(4, 300))
    page = visit(make_user("miles", units="imperial")).get(race.get_absolute_url()).text
    assert all(text in page for text in ["4:10", "8.9 mi/h", "6:42 /mi"])


def test_three_hundred_runners_cost_the_queries_and_lines_of_ten(visit, make_race):
    costs = []
    for size in (10, 300):
        race = make_race()
        client = visit(crowd(race, size)[-1])
        with CaptureQueriesContext(connection) as queries:
            page = client.get(race.get_absolute_url()).text
        costs.append((len(queries), page.count("<polyline")))
        assert f'<span class="p{size}">' in page  # The viewer's own row, however far down.
    assert costs[0] == costs[1]


def test_a_large_board_is_shared_but_a_runner_sees_their_own_progress(
    friend, make_race, send, rank, monkeypatch
):
    monkeypatch.setattr(board, "FRESH_FOR_S", 3600)
    race = make_race(friend)
    crowd(race, 100)
    assert rank(race)["fred"]["position"] == 101
    assert send(friend, race, run(4, 300))["position"] == 51
    assert rank(race)["fred"]["position"] == 101
    monkeypatch.setattr(board, "FRESH_FOR_S", 0)
    assert rank(race)["fred"]["position"] == 51


def test_an_open_page_reloads_when_the_race_starts(visit, race, clock):
    clock(-10)
    path = (
        f"/races/{race.pk}/live/?phase={visit(None).get(race.get_absolute_url()).context['phase']}"
    )
    assert "Start list" in visit(None).get(path).text
    clock(0)
    assert visit(None).get(path)["HX-Refresh"] == "true"


def test_the_dashboards_count_down_to_my_next_race(visit, owner, friend, make_race):
    make_race(friend, name="Later", starts=9000, ends=9999)
    make_race(friend, owner, name="Sooner", starts=5000, ends=9999)
    for path in ("/races/", "/races/friends/", "/diary/"):
        page = visit(friend).get(path)
        assert page.context["next_race"].name == "Sooner"
        assert "data-countdown" in page.text
    sections = visit(friend).get("/races/friends/").context["sections"]
    assert [race.name for race in sections[0]["races"]] == ["Sooner"]


def test_the_demo_race_keeps_moving_and_leaves_with_its_members(members, clock, run_jobs):
    def front():
        run_jobs()
        return max(Race.objects.with_status("ongoing").get().entries.values_list("distance_m"))

    assert {race.status for race in Race.objects.all()} == {"future", "ongoing", "finished"}
    before = front()
    clock(1805)
    assert front() > before
    clock(1800 + 5 * 3600)
    run_jobs()
    clock(1805 + 5 * 3600)
    assert front() > (2000,)

    User.objects.filter(is_demo=True).delete()
    assert [model for model in models() if model.objects.exists()] == []


def test_every_page_opens_on_the_demo(members, visit, make_user):
    me, client = members[0], visit(members[0])
    mine, workout = me.races.get().pk, me.workouts.first().pk
    paths = ["/races/rules/", "/races/new/", "/races/friends/", "/diary/", "/plans/", "/plans/new/"]
    paths += [
        f"/races/{mine}/{tail}/" for tail in ("edit", "repeat", "invite", "results", "upload")
    ]
    paths += [race.get_absolute_url() for race in Race.objects.all()]
    paths += [f"/track/races/{mine}/", f"/workouts/{workout}/", f"/workouts/{workout}/edit/"]
    assert [path for path in paths if client.get(path).status_code != 200] == []

    admin = visit(make_user("root", is_staff=True, is_superuser=True))
    for model in models():
        path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        assert admin.get(path).status_code == 200
        if row := model.objects.first():
            assert admin.get(f"{path}{row.pk}/change/").status_code == 200

    data = json.loads(zipfile.ZipFile(all_data(me)).read("races.json"))
    assert (len(data["workouts"]), len(data["entries"]), len(data["plans"])) == (30, 4, 2)
    assert data["points"][0]["lat"]
