import pytest

from people.models import Block
from races.models import TrackPoint
from races.training.models import Plan
from races.training.runs import end_abandoned_runs
from tests.races.tracks import as_json, run

PLAN = {
    "name": "Tempo",
    "traits": [{"distance_m": 400, "speed_mps": 4}, {"distance_m": 600, "speed_mps": 5}],
}


def start(client, plan):
    pk = client.post(f"/api/plans/{plan['id']}/runs/").json()["id"]
    return lambda points, **more: client.post(
        f"/api/runs/{pk}/points/", as_json(points) | more
    ).json()


def test_a_run_shows_and_speaks_the_lead_and_joins_the_diary(api, owner, clock):
    client = api(owner)
    report = start(client, client.post("/api/plans/", PLAN).json())
    reply = report(run(4.5, 80))
    assert (reply["lead_s"], reply["display"]["text"]["headline"]) == (10, "0:10 ahead")
    assert reply["cue"]["text"].startswith("You are 10 seconds ahead of the trainer.")

    for _ in range(2):  # The reply to the first may be lost.
        reply = report(run(4.5, 240), stopped=True)
        assert (reply["finished"], reply["time_s"], reply["lead_s"]) == (True, 222.2, -2.2)
    (workout,) = client.get("/api/workouts/").json()["results"]
    assert (workout["name"], workout["distance_m"], workout["lead_s"]) == ("Tempo", 1080, -2.2)
    assert not TrackPoint.objects.exists()


def test_a_run_that_was_never_stopped_still_reaches_the_diary(api, owner, clock):
    start(api(owner), api(owner).post("/api/plans/", PLAN).json())(run(4, 100))
    clock(4 * 86_400)
    end_abandoned_runs()
    assert owner.workouts.get().distance_m == 400


def test_only_an_accepted_coach_sets_plans_and_sees_their_runs(api, owner, stranger, upload, clock):
    coach, athlete, for_olive = api(stranger), api(owner), PLAN | {"athlete": "olive"}
    path = f"/api/coachings/{coach.post('/api/coachings/', {'athlete': 'olive'}).json()['id']}/"
    assert coach.post(path).status_code == 400
    assert coach.post("/api/plans/", for_olive).status_code == 400
    athlete.post(path)
    plan = coach.post("/api/plans/", for_olive).json()
    assert (plan["username"], plan["coach"]) == ("olive", "sam")
    assert owner.notifications.latest("pk").text == "sam set you a plan: Tempo."

    workout = f"/api/workouts/{start(athlete, plan)(run(4, 300), stopped=True)['workout']}/"
    assert (coach.get(workout).json()["lead_s"], coach.get(workout).json()["shape"]) == (-30, [])
    athlete.delete(path)
    assert coach.get(workout).status_code == 404
    assert coach.put(f"/api/plans/{plan['id']}/", PLAN).status_code == 404
    assert athlete.put(f"/api/plans/{plan['id']}/", PLAN).status_code == 200


def test_a_blocked_member_cannot_offer_to_coach(api, owner, stranger):
    Block.objects.create(user=owner, other=stranger)
    assert api(stranger).post("/api/coachings/", {"athlete": "olive"}).status_code == 400


def test_the_form_takes_speeds_and_paces(visit, owner):
    rows = {"distance": ["2", "", "0.4"], "rate": ["14,4", "", "3:20"]}
    visit(owner).post("/plans/new/", {"name": "Monday", "sport": "running", **rows})
    assert Plan.objects.get().steps == [[2000, 4], [400, 5]]


@pytest.mark.parametrize(
    ("distance", "rate", "message"),
    [("2", "", "Write the speed in km/h"), ("2", "500", "too fast"), ("800", "10", "24 hours")],
)
def test_a_wrong_trait_is_explained_and_kept(visit, owner, distance, rate, message):
    form = {"name": "Monday", "sport": "running", "distance": distance, "rate": rate}
    page = visit(owner).post("/plans/new/", form).text
    assert message in page
    assert f'value="{distance}"' in page
