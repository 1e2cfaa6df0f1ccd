"""Posting to the club's Facebook Page, at most once.

Facebook cannot tell a retry from a new post. So "sending" is committed before the call, and when
the outcome is unknown nothing is sent again until an admin has looked at the Page.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from common.errors import Conflict
from common.responses import absolute_url
from people.facebook import graph
from people.models import User, Viewer
from people.notifications import notify
from races.access import Forbidden
from races.models import Race, Status
from races.sharing.models import PagePost, is_public
from races.sharing.page_messages import announcement, results
from races.sharing.posts import staged_path

Kind = PagePost.Kind
State = PagePost.State


@dataclass(frozen=True)
class Overview:
    kind: str
    state: str | None  # None until an admin asks.
    message: str
    obstacle: str
    problem: str
    facebook_id: str


def is_page_admin(user: Viewer) -> bool:
    return user.is_staff and user.has_perm("sharing.add_pagepost")


def require_page_admin(user: Viewer) -> None:
    if not is_page_admin(user):
        raise Forbidden("Only an admin can post to the club's Page.")


def obstacle(race: Race, kind: str) -> str:
    """Why this cannot be posted now, if it cannot."""
    if not graph.page_is_configured():
        return "No Page is set up: set FACEBOOK_PAGE_ID and FACEBOOK_PAGE_TOKEN."
    if not is_public(race):
        return "Only a public race can be posted."
    if race.cancelled:
        return "This race is cancelled."
    if kind == Kind.ANNOUNCEMENT and race.is_over:
        return "This race is over."
    if kind == Kind.RESULTS and race.status != Status.FINISHED:
        return "The results can be posted after the cut-off."
    return ""


def message_for(race: Race, kind: str) -> str:
    return announcement(race) if kind == Kind.ANNOUNCEMENT else results(race)


def overview(race: Race) -> list[Overview]:
    """For each kind: what was sent, or else what would be."""
    asked, rows = {post.kind: post for post in race.page_posts.all()}, []
    for kind in Kind.values:
        post, reason = asked.get(kind) or PagePost(), obstacle(race, kind)
        if post.state in (State.WAITING, State.FAILED):
            post.message = "" if reason else message_for(race, kind)
        state = post.state if post.pk else None
        rows.append(Overview(kind, state, post.message, reason, post.problem, post.facebook_id))
    return rows


@transaction.atomic
def ask(*, user: User, race: Race, kind: str) -> None:
    """Asking again does nothing, unless the post is known not to have been made."""
    from races.sharing.tasks import post_to_page

    require_page_admin(user)
    if reason := obstacle(race, kind):
        raise Conflict(reason)
    post, is_new = PagePost.objects.get_or_create(race=race, kind=kind, defaults={"asked_by": user})
    if is_new or _move(post, [State.FAILED], State.WAITING, asked_by=user):
        post_to_page.enqueue(post.pk)
    elif post.state == State.UNSURE:
        raise Conflict("This may be on the Page already. Look there, and say whether it is.")


def settle(*, user: User, race: Race, kind: str, is_on_page: bool) -> None:
    """An admin's word on a post that may or may not have been made."""
    require_page_admin(user)
    post = race.page_posts.filter(kind=kind).first()
    if not post or not _move(post, [State.UNSURE], State.POSTED if is_on_page else State.FAILED):
        raise Conflict("There is no doubt about this post.")


def send(pk: int) -> timedelta | None:
    """The worker's part. Returns how long to wait, if Facebook asks for that."""
    if not (post := PagePost.objects.select_related("race__owner").filter(pk=pk).first()):
        return None
    race = post.race
    if post.state == State.SENDING:
        _give_up(post, State.SENDING, State.UNSURE, "The worker stopped while it was posting.")
        return None
    if reason := obstacle(race, post.kind):
        _give_up(post, State.WAITING, State.FAILED, reason)
        return None
    message, link = message_for(race, post.kind), absolute_url(staged_path(race, race.status))
    if not _move(post, [State.WAITING], State.SENDING, message=message):
        return None
    try:
        facebook_id = graph.post_to_page(message=message, link=link)
    except graph.Duplicate:
        facebook_id = ""
    except graph.Throttled as error:
        _move(post, [State.SENDING], State.WAITING, problem=str(error))
        return error.wait
    except graph.GraphError as error:
        outcome = State.UNSURE if isinstance(error, graph.Unanswered) else State.FAILED
        _give_up(post, State.SENDING, outcome, str(error))
        return None
    # From any state: a worker that was taken for dead may still bring the answer.
    _move(post, list(State), State.POSTED, facebook_id=facebook_id)
    return None


def _move(post: PagePost, old: list[State], new: State, **fields: object) -> bool:
    fields = {"problem": "", **fields, "state": new, "changed_at": timezone.now()}
    return bool(PagePost.objects.filter(pk=post.pk, state__in=old).update(**fields))


@transaction.atomic
def _give_up(post: PagePost, old: State, new: State, problem: str) -> None:
    if _move(post, [old], new, problem=problem) and post.asked_by_id:
        outcome = "may not have reached" if new == State.UNSURE else "did not reach"
        notify(
            [post.asked_by_id],
            kind="page_post",
            key=f"{post.pk}:{post.changed_at.timestamp()}",
            text=f"The {post.kind} of {post.race.name} {outcome} the club's Page.",
            path=reverse("race_page_posts", args=[post.race_id]),
        )
