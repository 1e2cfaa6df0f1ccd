"""Cheers and comments, on a race and on a runner's result."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from common.forms import refusals_shown_on
from common.paging import page_by_time
from common.responses import redirect_back
from people.access import MemberRequest
from people.models import User
from races.board import board_of
from races.sharing import cheers, comments
from races.sharing.models import MAX_COMMENT, is_public
from races.sharing.subjects import Subject, subject_for

CHEERERS_NAMED = 3


class CommentForm(forms.Form):
    text = forms.CharField(
        label="Add a comment",
        help_text="Whoever can see this race can read it.",
        widget=forms.Textarea({"rows": 2, "dir": "auto", "maxlength": MAX_COMMENT}),
    )


def talk_context(request: HttpRequest, subject: Subject) -> dict[str, Any]:
    """What `sharing/talk.html` needs, but for the comments."""
    viewer, given = request.user, cheers.cheers_for(request.user, subject)
    cheerers = [cheer.user for cheer in given[:CHEERERS_NAMED]]
    count = given.count() if cheerers else 0
    return {
        "subject": subject,
        "race": subject.race,
        "cheerers": cheerers,
        "cheer_count": count,
        "other_cheers": count - len(cheerers),
        "has_cheered": bool(cheerers) and given.filter(user=viewer.pk or 0).exists(),
        "has_voice": isinstance(viewer, User) and subject.is_open_to(viewer),
        "form": CommentForm(),
    }


def thread(request: HttpRequest, pk: int, username: str | None = None) -> HttpResponse:
    subject, viewer = subject_for(request, pk, username), request.user
    context = talk_context(request, subject)
    if request.method == "POST":
        if not isinstance(viewer, User):
            return redirect_to_login(subject.path)
        form = context["form"] = CommentForm(request.POST)
        if form.is_valid():
            with refusals_shown_on(form):
                comments.add_comment(user=viewer, subject=subject, text=form.cleaned_data["text"])
                return redirect(f"{subject.path}#comments")
    page = page_by_time(request, comments.comments_on(viewer, subject), "created_at")
    context |= {"page": page, "comments": page.items}
    if not subject.entry:
        return render(request, "sharing/comments.html", context)
    board = board_of(subject.race)
    context |= {
        "row": board.by_user.get(subject.entry.user_id),
        "field": len(board.ranked),
        "can_share": viewer == subject.host and is_public(subject.race),
    }
    return render(request, "sharing/runner.html", context)


@login_required
@require_POST
def cheer(request: MemberRequest, pk: int, username: str | None = None) -> HttpResponse:
    subject = subject_for(request, pk, username)
    act = cheers.take_back if "undo" in request.POST else cheers.cheer
    act(user=request.user, subject=subject)
    if "HX-Request" in request.headers:
        return render(request, "sharing/cheers.html", talk_context(request, subject))
    return redirect(f"{subject.path}#comments")


@login_required
@require_POST
def delete(request: MemberRequest, pk: int) -> HttpResponse:
    comments.delete_comment(user=request.user, pk=pk)
    messages.success(request, "The comment is deleted.")
    return redirect_back(request, "races")
