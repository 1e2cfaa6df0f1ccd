import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from people import ties
from races.models import Race
from races.sharing.models import Post
from races.sharing.takeout import takeout
from tests.support.open_graph import assert_is_card, dialog_link, open_graph

BEFORE, DURING, AFTER, FINAL = -600, 1800, 4000, 200_000
RACE_FACTS = "Distance: 1 km · Date: 2 May 2026 · Start: 12:00 UTC · Sport: Running · For charity"


@pytest.fixture
def race(make_race, friend, stranger):
    race = make_race(friend, stranger, description="For charity")
    race.entries.filter(user=friend).update(distance_m=600, time_s=180)
    race.entries.filter(user=stranger).update(distance_m=1000, time_s=240, finished=True)
    return race


@pytest.fixture
def publish(api):
    def publish(user, race, **body):
        reply = api(user).post(f"/api/races/{race.pk}/posts/", body)
        assert reply.status_code == 201, reply.content
        return reply.json()

    return publish


@pytest.mark.parametrize(
    ("moment", "who", "headline", "facts"),
    [
        (BEFORE, "owner", "This race is coming up", RACE_FACTS),
        (DURING, "owner", "This race is under way", RACE_FACTS),
        (AFTER, "owner", "This race is finished", RACE_FACTS),
        (BEFORE, "friend", "I’ll take part in this race", RACE_FACTS),
        (
            DURING,
            "friend",
            "I’m taking part in this race",
            "Temporary position: 2nd of 2 · Distance: 600 m of 1 km · Time: 3:00 · Average speed: "
            "12.0 km/h · Average pace: 5:00 /km · Sport: Running · Date: 2 May 2026",
        ),
        (
            FINAL,
            "stranger",
            "I just finished this race",
            "Final position: 1st of 2 · Distance: 1 km · Time: 4:00 · Average speed: 15.0 km/h · "
            "Average pace: 4:00 /km · Sport: Running · Date: 2 May 2026",
        ),
    ],
)
def test_the_six_posts(request, race, clock, publish, visit, moment, who, headline, facts):
    clock(moment)
    url = publish(request.getfixturevalue(who), race)["share"]["url"]
    tags = open_graph(visit(None).get(url))
    assert (tags["og:title"], tags["og:description"]) == (f"{headline}: Club K", facts)
    assert (tags["og:url"], tags["og:image:width"], tags["og:image:height"]) == (url, "1200", "630")
    assert_is_card(visit(None).get(tags["og:image"]))


@pytest.mark.parametrize(
    ("result", "said", "unsaid"),
    [
        ({}, "Did not finish · Provisional", "just finished"),
        ({"distance_m": 0, "time_s": None}, "Did not start", "position"),
        ({"finished": True, "ruling": "rejected"}, "Not ranked", "position"),
        ({"finished": True, "flag": "pace"}, "Impossible pace", "Did not"),
        ({"finished": True, "source": "hand"}, "Entered by hand", "Did not"),
    ],
)
def test_a_post_claims_no_more_than_the_rank(race, clock, publish, friend, result, said, unsaid):
    clock(AFTER)
    race.entries.filter(user=friend).update(**{"time_s": 180, **result})
    facts = publish(friend, race)["facts"]
    assert said in facts["description"]
    assert unsaid not in facts["title"] + facts["description"]


def test_a_post_is_in_its_members_units_and_zone(race, clock, publish, friend):
    friend.units, friend.time_zone = "imperial", "Pacific/Auckland"
    friend.save()
    figures = publish(friend, race)["facts"]["figures"]
    assert (figures["Average pace"], figures["Date"]) == ("8:03 /mi", "3 May 2026")


def test_a_post_keeps_saying_what_was_true(race, clock, publish, visit, friend):
    first = publish(friend, race)
    assert publish(friend, race)["key"] == first["key"]
    tags = open_graph(visit(None).get(first["share"]["url"]))
    picture = visit(None).get(tags["og:image"]).content

    race.entries.filter(user=friend).update(distance_m=1000, time_s=200, finished=True)
    Race.objects.update(name="Renamed")
    clock(AFTER)
    later = publish(friend, race)
    race.entries.filter(user=friend).delete()

    assert open_graph(visit(None).get(first["share"]["url"])) == tags
    assert visit(None).get(tags["og:image"]).content == picture
    assert later["share"]["image_url"] != tags["og:image"]


def test_the_preview_stores_nothing_and_is_what_gets_published(race, visit, friend):
    page, path = visit(friend), f"/races/{race.pk}/share/"
    token = page.get(path).context["token"]
    assert not Post.objects.exists()
    race.entries.filter(user=friend).update(distance_m=700)
    assert "600 m of 1 km" in page.post(path, {"preview": token}, follow=True).text


def test_an_old_or_borrowed_preview_publishes_nothing(race, api, visit, clock, friend, stranger):
    path = f"/api/races/{race.pk}/posts/"
    token = api(stranger).get(f"{path}preview/").json()["preview"]
    assert_is_card(api(stranger).get(f"{path}preview/card/"))
    assert api(friend).post(path, {"preview": token}).status_code == 409
    clock(DURING + 601)
    assert (
        "out of date" in visit(stranger).post(f"/races/{race.pk}/share/", {"preview": token}).text
    )
    assert not Post.objects.exists()


def test_only_its_member_withdraws_a_post(race, publish, api, visit, owner, friend):
    post = publish(friend, race)
    assert api(owner).delete(f"/api/posts/{post['key']}/").status_code == 404
    assert visit(friend).post(f"/posts/{post['key']}/withdraw/").status_code == 302
    for url in (post["share"]["url"], post["share"]["image_url"]):
        assert visit(None).get(url).status_code == 404
    assert publish(friend, race)["key"] != post["key"]


@pytest.mark.parametrize("visibility", ["friends", "private"])
def test_nothing_is_left_once_a_race_is_not_public(
    race, publish, api, visit, owner, friend, visibility
):
    post, own_card = publish(friend, race), f"/races/{race.pk}/card.png"
    etag = visit(None).get(own_card)["ETag"]
    assert visit(None).get(own_card, headers={"If-None-Match": etag}).status_code == 304
    api(owner).patch(f"/api/races/{race.pk}/", {"visibility": visibility})

    for viewer in (None, friend, owner):
        for url in (post["share"]["url"], post["share"]["image_url"], own_card):
            assert visit(viewer).get(url, headers={"If-None-Match": etag}).status_code == 404
    assert open_graph(visit(owner).get(race.get_absolute_url())) == {}
    assert api(friend).get(f"/api/races/{race.pk}/share/").status_code == 404
    assert api(friend).get(f"/api/races/{race.pk}/posts/preview/card/").status_code == 409
    assert api(friend).post(f"/api/races/{race.pk}/posts/").status_code == 409
    assert api(friend).get("/api/posts/").json()["results"][0]["share"] is None
    assert "Hidden with its race" in visit(friend).get("/posts/").text
    assert api(friend).delete(f"/api/posts/{post['key']}/").status_code == 204


def test_blocks_and_suspension_hide_a_post(race, publish, visit, owner, friend, stranger):
    url = publish(friend, race)["share"]["url"]
    ties.block(user=friend, other=stranger)
    assert [visit(viewer).get(url).status_code for viewer in (stranger, None)] == [404, 200]
    owner.is_active = False
    owner.save()
    assert [visit(viewer).get(url).status_code for viewer in (friend, None)] == [404, 404]


def test_a_cancelled_race_says_so(race, publish, api, visit, owner, friend):
    url = publish(friend, race)["share"]["url"]
    api(owner).post(f"/api/races/{race.pk}/cancel/")
    assert "has since been cancelled" in visit(None).get(url).text
    assert "cancelled" in open_graph(visit(None).get(race.get_absolute_url()))["og:title"]
    assert api(friend).post(f"/api/races/{race.pk}/posts/").status_code == 409


def test_the_race_page_carries_the_onlookers_card(race, visit, api, clock, friend):
    friend.units = "imperial"
    friend.save()
    during = open_graph(visit(None).get(race.get_absolute_url()))
    assert during == open_graph(visit(friend).get(race.get_absolute_url()))
    assert during["og:url"] == f"http://testserver/races/{race.pk}/"
    assert during["og:description"] == RACE_FACTS
    shared_during = api(friend).get(f"/api/races/{race.pk}/share/").json()["url"]

    clock(AFTER)
    shared_after = api(friend).get(f"/api/races/{race.pk}/share/").json()["url"]
    after = open_graph(visit(None).get(shared_after))
    assert after["og:title"] == "This race is finished: Club K"
    assert after["og:url"] == shared_after != shared_during
    assert after["og:image"] != during["og:image"]
    assert_is_card(visit(None).get(during["og:image"]))


def test_the_dialog_with_and_without_an_app(race, publish, visit, settings, friend):
    def dialog():
        address = urlsplit(dialog_link(visit(None).get(url)))
        return address._replace(query="").geturl(), dict(parse_qsl(address.query))

    url = publish(friend, race)["share"]["url"]
    assert dialog() == ("https://www.facebook.com/sharer/sharer.php", {"u": url})
    assert "fb:app_id" not in open_graph(visit(None).get(url))
    settings.FACEBOOK_APP_ID = "42"
    query = {"app_id": "42", "href": url, "display": "page"}
    assert dialog() == ("https://www.facebook.com/dialog/share", query)
    page = visit(None).get(url)
    assert open_graph(page)["fb:app_id"] == "42"
    assert {src[:8] for src in re.findall(r'<script src="([^"]*)', page.text)} == {"/static/"}


def test_names_stay_text(make_race, publish, visit, friend):
    friend.display_name = name = '"><script>x</script> & Co'
    friend.save()
    page = visit(None).get(publish(friend, make_race(friend, name=name))["share"]["url"])
    assert open_graph(page)["og:title"].endswith(name)
    assert "<script>x" not in page.text


def test_a_members_download_has_what_they_shared(race, publish, api, friend):
    key = publish(friend, race)["key"]
    api(friend).post(f"/api/races/{race.pk}/comments/", {"text": "Hello"})
    api(friend).post(f"/api/races/{race.pk}/runners/sam/cheers/")
    data = takeout(friend)
    assert (data["posts"][0]["key"], data["posts"][0]["facts"]["race_name"]) == (key, "Club K")
    assert (data["comments"][0]["text"], data["cheers"][0]["runner"]) == ("Hello", "sam")
