"""Reading, writing and deleting comments."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from common.core.text import storable
from common.errors import Refused
from common.limits import spend
from people.models import Notification, User, Viewer
from people.notifications import notify
from people.relationships import hidden_ids
from races.access import Forbidden
from races.models import Race
from races.sharing.models import MAX_COMMENT, Comment
from races.sharing.subjects import Subject

RATES = {"comments at once": "10/min", "comments": "100/hour"}
DOUBLE_CLICK = timedelta(minutes=1)
VOICES_TOLD = 20


def comments_on(viewer: Viewer, subject: Subject) -> QuerySet[Comment]:
    """A race's comments include those on its results."""
    found = Comment.objects.filter(race=subject.race).unhidden(viewer)
    if subject.entry:
        found = found.filter(entry=subject.entry)
    return found.select_related("owner", "entry__user").order_by("-created_at", "-pk")


def can_delete(viewer: Viewer, comment: Comment, race: Race) -> bool:
    runner_id = comment.entry.user_id if comment.entry else comment.owner_id
    return viewer.pk in (comment.owner_id, runner_id, race.owner_id)


@transaction.atomic
def add_comment(*, user: User, subject: Subject, text: str) -> Comment:
    subject.require_open_to(user)
    text = storable(text).replace("\r\n", "\n").strip()
    if not text:
        raise Refused("Write something first.", field="text")
    if len(text) > MAX_COMMENT:
        raise Refused(f"A comment may have {MAX_COMMENT:,} characters at most.", field="text")
    fields = {"owner": user, "race": subject.race, "entry": subject.entry, "text": text}
    recent = Comment.objects.filter(created_at__gt=timezone.now() - DOUBLE_CLICK)
    if repeated := recent.filter(**fields).first():
        return repeated
    for action, rate in RATES.items():
        spend(action, user.pk, rate)
    comment = Comment.objects.create(**fields)
    _tell(comment, subject)
    return comment


def delete_comment(*, user: User, pk: int) -> None:
    """Those who may delete it can, even after losing sight of it."""
    theirs = Q(owner=user) | Q(race__owner=user) | Q(entry__user=user)
    visible = Comment.objects.visible_to(user).filter(pk=pk).values("pk")
    comment = get_object_or_404(Comment.objects.filter(theirs | Q(pk__in=visible)), pk=pk)
    if not can_delete(user, comment, comment.race):
        raise Forbidden("A comment can be deleted by its writer, its runner or the organiser.")
    erase(comment)


@transaction.atomic
def erase(comment: Comment) -> None:
    Notification.objects.filter(actor=comment.owner_id, kind="comment", key=comment.pk).delete()
    comment.delete()


def _tell(comment: Comment, subject: Subject) -> None:
    def tell(user_ids: list[int], topic: str) -> None:
        text, path = f"{comment.owner.name} commented on {topic}.", f"{subject.path}#comments"
        notify(user_ids, kind="comment", key=comment.pk, text=text, path=path, actor=comment.owner)

    name, host = subject.race.name, subject.host
    tell([host.pk], f"your result in {name}" if subject.entry else name)
    tell(_earlier_voices(subject), f"{host.name}’s result in {name}" if subject.entry else name)


def _earlier_voices(subject: Subject) -> list[int]:
    """Those who spoke last in this thread, and can still read it."""
    thread = Comment.objects.filter(race=subject.race, entry=subject.entry)
    speakers = thread.exclude(owner__in=hidden_ids(subject.host)).values("owner")
    latest = speakers.annotate(last=Max("pk")).order_by("-last")[:VOICES_TOLD]
    race = Race.objects.filter(pk=subject.race.pk)
    members = User.objects.filter(pk__in=[row["owner"] for row in latest])
    return [member.pk for member in members if race.visible_to(member).exists()]
