from datetime import timedelta

import pytest
from django.contrib import admin
from django.urls import reverse
from django.utils import timezone

from people import accounts, invitations, ties
from people.models import Friendship, Report, User
from races.models import Race
from races.sharing.models import Comment

QUEUE = "/admin/people/report/"


@pytest.fixture
def report(api):
    def report(user, kind, thing):
        fields = {"kind": kind, "id": thing.pk, "reason": "spam"}
        return api(user).post("/api/reports/", fields).status_code

    return report


@pytest.fixture
def settle(visit, moderator):
    def settle(action):
        chosen = {"action": action, "_selected_action": [Report.objects.latest("pk").pk]}
        return visit(moderator).post(QUEUE, chosen, follow=True)

    return settle


def test_a_report_reaches_the_queue_once_with_no_private_text(
    visit, save, owner, stranger, moderator
):
    bookmark = save(owner, ".secret", title="<b>Pills</b>", notes="secret", visibility="public")
    path = f"/report/?kind=bookmark&id={bookmark.pk}"
    assert "secret" not in visit(stranger).get(path).text
    for reason in ("other", "spam"):
        sent = visit(stranger).post(path, {"reason": reason, "next": "/friends/"})
        assert sent.url == "/friends/"

    filed = Report.objects.get()
    assert (filed.author, filed.reason) == (owner, "spam")
    assert "secret" not in filed.excerpt
    assert "&lt;b&gt;Pills" in visit(moderator).get(QUEUE).text
    assert moderator.notifications.get().path == QUEUE
    assert not owner.notifications.exists()


def test_what_is_hidden_answers_like_what_does_not_exist(visit, report, save, owner, stranger):
    bookmark = save(owner, "x", visibility="friends")
    ties.block(user=owner, other=stranger)
    queries = [f"kind=bookmark&id={pk}" for pk in (bookmark.pk, 999_999, 10**30, "x")]
    queries += [f"kind=member&id={owner.pk}", "kind=user&id=1", "kind=race&id=1"]
    pages = [visit(stranger).get(f"/report/?{query}") for query in queries]
    assert {(page.status_code, page.text) for page in pages} == {(404, pages[0].text)}
    assert report(stranger, "bookmark", bookmark) == 404
    assert report(owner, "bookmark", bookmark) == 400


def test_taking_down_answers_every_report_and_tells_the_author(
    report, settle, save, owner, friend, stranger
):
    bookmark = save(owner, "x", title="Pills", visibility="public")
    for reporter in (friend, stranger):
        assert report(reporter, "bookmark", bookmark) == 204
    assert settle("take_down").context["cl"].result_count == 0
    bookmark.refresh_from_db()
    assert bookmark.visibility == "private"
    assert "took down your bookmark" in owner.notifications.get().text


def test_comments_and_races_are_reported_while_seen_and_taken_down(report, settle, owner, stranger):
    now = timezone.now()
    race = Race.objects.create(
        owner=owner,
        name="Club K",
        distance_m=1000,
        visibility="public",
        starts_at=now,
        ends_at=now + timedelta(hours=1),
    )
    rude, kind = (Comment.objects.create(owner=owner, race=race, text=text) for text in "xy")
    for name, thing in ("comment", rude), ("race", race):
        assert report(stranger, name, thing) == 204
        settle("take_down")
        assert report(stranger, name, thing) == 404
    assert Comment.objects.get() == kind
    assert report(stranger, "comment", kind) == 404


def test_a_profile_is_cleared_and_a_dismissal_changes_nothing(report, settle, owner, stranger):
    accounts.update_settings(user=owner, bio="Buy pills")
    report(stranger, "member", owner)
    settle("dismiss")
    assert User.objects.get(pk=owner.pk).bio == "Buy pills"
    report(stranger, "member", owner)
    settle("take_down")
    assert User.objects.get(pk=owner.pk).bio == ""


def test_suspension_ends_sessions_and_tokens_and_hides_the_member(
    visit, api, report, settle, owner, stranger
):
    session, token = visit(owner), api(owner)
    ties.request_friendship(user=owner, other=stranger)
    report(stranger, "member", owner)
    settle("suspend")
    assert session.get("/friends/").status_code == 302
    assert token.get("/api/people/").status_code == 401
    assert visit(None).get("/people/olive/").status_code == 404
    for path in ("/friends/", "/notifications/"):
        assert "olive" not in visit(stranger).get(path).text


def test_the_queue_does_not_suspend_staff(report, settle, moderator, stranger):
    report(stranger, "member", moderator)
    assert "Staff, such as ada" in settle("suspend").text
    assert User.objects.get(pk=moderator.pk).is_active


def test_every_admin_page_opens_and_searches(visit, report, moderator, owner, friend, stranger):
    report(stranger, "member", owner)
    invitations.invite(inviter=owner)
    client = visit(moderator)
    ours = [model for model in admin.site._registry if model.__module__.startswith("people.")]
    assert len(ours) == 11
    for model in ours:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert client.get(reverse(f"{name}_changelist"), {"q": "olive"}).status_code == 200
        for row in model.objects.all()[:1]:
            assert client.get(reverse(f"{name}_change", args=[row.pk])).status_code == 200


def test_the_admin_adds_members_by_the_same_rules(visit, moderator):
    for name in ("a@b", "ADA", "nina"):
        visit(moderator).post(
            "/admin/people/user/add/", {"username": name, "usable_password": "false"}
        )
    assert set(User.objects.values_list("username", flat=True)) == {"ada", "nina"}


def test_deleting_a_friendship_in_the_admin_ends_both_halves(visit, moderator, friend):
    half = Friendship.objects.first()
    visit(moderator).post(f"/admin/people/friendship/{half.pk}/delete/", {"post": "yes"})
    assert not Friendship.objects.exists()


def test_the_admin_can_hand_out_a_reset_link(visit, moderator, owner):
    chosen = {"action": "make_reset_links", "_selected_action": [owner.pk]}
    ((_, link),) = visit(moderator).post("/admin/people/user/", chosen).context["links"]
    assert "Save password" in visit(None).get(link, follow=True).text
