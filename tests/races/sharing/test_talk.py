import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from people import reports, ties
from people.models import Report
from races.models import Race
from races.sharing.models import Cheer, Comment


def route(race, what, runner=None):
    return f"/api/races/{race.pk}/{f'runners/{runner}/' if runner else ''}{what}/"


def told(user):
    return list(user.notifications.order_by("pk").values_list("text", flat=True))


@pytest.fixture
def say(api, race):
    def say(user, text="Well done", runner=None):
        reply = api(user).post(route(race, "comments", runner), {"text": text})
        assert reply.status_code == 201, reply.content
        return reply.json()["id"]

    return say


@pytest.fixture
def read(api, race):
    def read(user, runner=None):
        return [
            row["text"] for row in api(user).get(route(race, "comments", runner)).data["results"]
        ]

    return read


def test_comments_tell_the_host_and_earlier_voices(say, read, owner, friend, stranger):
    say(friend, "First")
    say(stranger, "Second")
    say(owner, "Fast!", runner="fred")
    say(friend, "Thanks", runner="fred")
    assert read(owner) == ["Thanks", "Fast!", "Second", "First"]
    assert read(owner, "fred") == ["Thanks", "Fast!"]
    assert told(owner) == [
        "fred commented on Club K.",
        "sam commented on Club K.",
        "fred commented on fred’s result in Club K.",
    ]
    assert told(friend) == ["sam commented on Club K.", "olive commented on your result in Club K."]
    assert told(stranger) == []


def test_a_hidden_race_hides_its_talk(race, say, api, visit, make_user, friend):
    outsider = make_user("otto")
    own, other = say(outsider), say(friend)
    Race.objects.update(visibility="private")
    say(friend, "Now we are alone")
    assert told(outsider) == ["fred commented on Club K."]
    for path in (route(race, "comments"), route(race, "cheers", "fred")):
        assert api(outsider).get(path).status_code == 404
        assert api(outsider).post(path, {"text": "Hi"}).status_code == 404
    assert visit(None).get(f"/races/{race.pk}/runners/fred/").status_code == 404
    assert api(outsider).delete(f"/api/comments/{other}/").status_code == 404
    assert api(outsider).delete(f"/api/comments/{own}/").status_code == 204


def test_the_holder_of_a_link_can_join_in(make_race, visit, owner, stranger):
    race = make_race(visibility="private", link_seed="seed")
    page = visit(stranger)
    page.get(race.link_path)
    assert "Hello" in page.post(f"/races/{race.pk}/comments/", {"text": "Hello"}, follow=True).text


def test_blocks_hide_and_silence(race, say, read, api, owner, friend, stranger):
    say(stranger, "By sam")
    say(owner, "On sam", runner="sam")
    say(owner, "On the race")
    api(stranger).post(route(race, "cheers"))
    ties.block(user=friend, other=stranger)
    assert read(friend) == ["On the race"]
    assert api(friend).get(route(race, "cheers")).data["count"] == 0
    for what in ("comments", "cheers"):
        assert api(stranger).post(route(race, what, "fred"), {"text": "Hi"}).status_code == 404
    ties.block(user=owner, other=stranger)
    for what in ("comments", "cheers"):
        assert api(stranger).post(route(race, what), {"text": "Hi"}).status_code == 403


@pytest.mark.parametrize("host_blocks", [True, False])
@pytest.mark.parametrize("runner", [None, "fred"])
def test_a_block_with_the_host_takes_earlier_comments_off_the_page(
    race, say, read, api, visit, make_user, owner, friend, stranger, runner, host_blocks
):
    host, writer = friend if runner else owner, make_user("wren")
    pk = say(writer, "Unkind", runner=runner)
    say(stranger, "Kind")
    user, other = (host, writer) if host_blocks else (writer, host)
    ties.block(user=user, other=other)
    assert read(stranger) == ["Kind"]
    assert "Unkind" not in visit(None).get(race.get_absolute_url()).text
    ties.unblock(user=user, other=other)
    assert read(stranger) == ["Kind", "Unkind"]
    ties.block(user=user, other=other)
    assert api(host).delete(f"/api/comments/{pk}/").status_code == 204


def test_who_can_delete(say, api, make_user, owner, friend, stranger):
    writer = make_user("wren")
    for deleter, status in [(stranger, 403), (writer, 204), (friend, 204), (owner, 204)]:
        pk = say(writer, runner="fred")
        assert api(deleter).delete(f"/api/comments/{pk}/").status_code == status
    assert api(stranger).delete(f"/api/comments/{say(owner)}/").status_code == 403
    assert told(friend) == []


@pytest.mark.parametrize("kind", ["comment", "post"])
def test_a_moderator_takes_down_what_is_reported(race, say, api, visit, owner, friend, kind):
    post = api(friend).post(f"/api/races/{race.pk}/posts/").json()
    pk, page = {
        "comment": (say(friend), f"/races/{race.pk}/"),
        "post": (post["id"], post["share"]["url"]),
    }[kind]
    link = f"?kind={kind}&amp;id={pk}"
    assert link in visit(owner).get(page).text
    reports.file_report(
        reporter=owner, target=reports.target_or_404(owner, kind, pk), reason="spam"
    )
    reports.settle(report=Report.objects.get(), moderator=owner, outcome=Report.State.TAKEN_DOWN)
    assert link not in visit(owner).get(page).text


def test_limits_keep_what_was_typed(race, say, visit, api, friend):
    assert say(friend, "Twice") == say(friend, "Twice")
    for text in ("", " \x07 ", "x" * 2001, "\0"):
        assert api(friend).post(route(race, "comments"), {"text": text}).status_code == 400
    for number in range(9):
        say(friend, str(number))
    page = visit(friend).post(f"/races/{race.pk}/comments/", {"text": "One too many"}).text
    assert "Too many comments" in page
    assert "One too many</textarea>" in page
    assert Comment.objects.count() == 10


def test_visitors_read_but_do_not_write(race, say, visit, friend):
    say(friend, "<b>Bold</b>\nmove", runner="sam")
    for path in ("", "comments/", "runners/sam/"):
        assert "&lt;b&gt;Bold&lt;/b&gt;\nmove" in visit(None).get(f"/races/{race.pk}/{path}").text
    for path in ("comments/", "cheer/"):
        assert "/login/" in visit(None).post(f"/races/{race.pk}/{path}", {"text": "Hi"}).url


def test_a_cheer_counts_and_tells_once(race, api, visit, owner, friend, stranger):
    for runner in (None, "fred"):
        path = route(race, "cheers", runner)
        for method, count in [("post", 1), ("post", 1), ("delete", 0), ("post", 1)]:
            assert getattr(api(stranger), method)(path).status_code == 204
            assert api(owner).get(path).data["count"] == count
    assert (told(owner), told(friend)) == (
        ["sam cheered for Club K."],
        ["sam cheered you on in Club K."],
    )
    assert api(friend).post(route(race, "cheers", "fred")).status_code == 400
    visit(stranger).post(f"/races/{race.pk}/runners/fred/cheer/", {"undo": "1"})
    assert Cheer.objects.get().entry is None


def test_queries_do_not_grow_with_the_talk(race, say, api, visit, make_user, owner):
    def queries():
        page = visit(owner)
        with CaptureQueriesContext(connection) as made:
            for path in ("", "comments/", "runners/fred/"):
                page.get(f"/races/{race.pk}/{path}")
            page.get(route(race, "comments"))
        return len(made)

    def add_fan(name):
        fan = make_user(name)
        for runner in (None, "fred"):
            say(fan, runner=runner)
            api(fan).post(route(race, "cheers", runner))

    add_fan("first")
    few = queries()
    for number in range(6):
        add_fan(f"fan{number}")
    assert queries() == few
