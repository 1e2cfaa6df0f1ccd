"""Reporting what other members made, and settling those reports."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from common import limits
from common.core.text import storable
from common.errors import Refused
from people import accounts
from people.models import Report, User
from people.notifications import notify
from people.relationships import members_visible_to

KINDS = ["member", *settings.REPORTABLE]
REPORT_RATE = "30/hour"
MAX_EXCERPT = 2000


@dataclass(frozen=True)
class Target:
    kind: str
    id: int
    author: User
    excerpt: str


def target_or_404(viewer: User, kind: str, pk: int) -> Target:
    """What the viewer cannot see, they cannot report, nor learn to exist."""
    if kind == "member":
        if member := members_visible_to(viewer).filter(pk=pk).first():
            return Target(kind, pk, member, f"{member.name} (@{member.username})\n{member.bio}")
    elif kind in KINDS and (thing := _model(kind).objects.visible_to(viewer).filter(pk=pk).first()):
        lines = [str(thing), getattr(thing, "url", ""), getattr(thing, "description", "")]
        return Target(kind, pk, thing.owner, "\n".join(dict.fromkeys(filter(None, lines))))
    raise Http404


@transaction.atomic
def file_report(*, reporter: User, target: Target, reason: str, details: str = "") -> None:
    """A second report of one thing replaces the reporter's first, while that is open."""
    if target.author.pk == reporter.pk:
        raise Refused("That is your own, so you can change or delete it yourself.")
    limits.spend("reports", reporter.pk, REPORT_RATE)
    words = {"reason": reason, "details": storable(details)}
    report, _ = Report.objects.update_or_create(
        reporter=reporter,
        kind=target.kind,
        target_id=target.id,
        state=Report.State.OPEN,
        defaults=words,
        create_defaults={"author": target.author, "excerpt": target.excerpt[:MAX_EXCERPT], **words},
    )
    moderators = User.objects.with_perm("people.change_report").filter(is_staff=True)
    notify(
        moderators.values_list("pk", flat=True),
        kind="report",
        key=report.pk,
        text=f"A {target.kind} was reported: {report.get_reason_display().lower()}.",
        path=reverse("admin:people_report_changelist"),
    )


@transaction.atomic
def settle(*, report: Report, moderator: User, outcome: Report.State) -> None:
    """Act on a report, and close every open one that the action answers."""
    answered = Q(kind=report.kind, target_id=report.target_id)
    if outcome == Report.State.SUSPENDED:
        if report.author.is_staff:
            raise Refused(f"Staff, such as {report.author}, are suspended from the list of users.")
        accounts.set_suspended(user_ids=[report.author_id], suspended=True)
        answered = Q(author=report.author)
    elif outcome == Report.State.TAKEN_DOWN:
        _take_down(report)
    Report.objects.filter(Q(answered, state=Report.State.OPEN) | Q(pk=report.pk)).update(
        state=outcome, settled_by=moderator, settled_at=timezone.now()
    )


def _take_down(report: Report) -> None:
    if report.kind == "member":
        accounts.update_settings(user=report.author, display_name="", bio="")
        text = "A moderator cleared the name and text of your profile."
    elif thing := _model(report.kind).objects.filter(pk=report.target_id).first():
        thing.take_down()
        title = report.excerpt.partition("\n")[0][:80]
        text = f"A moderator took down your {report.kind} “{title}”."
    else:
        return
    path = report.author.get_absolute_url()
    notify([report.author_id], kind="taken_down", key=report.pk, text=text, path=path)


def _model(kind: str) -> Any:
    return apps.get_model(settings.REPORTABLE[kind])
