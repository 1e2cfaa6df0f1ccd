"""The Races and Friends dashboards. My Diary is with the workouts."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.paging import page_by_number
from people.access import MemberRequest
from races import selectors
from races.board import standing_of
from races.forms import SearchForm
from races.models import Status
from races.preferences import units_of
from races.training.selectors import friends_workouts

SHOWN = 8
SECTIONS = {Status.ONGOING: "On now", Status.FUTURE: "Coming up", Status.FINISHED: "Finished"}


@require_safe
def races(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET, units=units_of(request.user))
    context: dict[str, Any] = {
        "form": form,
        "is_filtered": bool(set(form.changed_data) - {"q"}),
        "next_race": selectors.next_race(request.user),
    }
    if form.has_changed():
        found = selectors.search_races(request.user, **form.filters())
        context["page"] = page_by_number(request, found)
    else:
        context["sections"] = _sections(request)
        context["invitations"] = selectors.open_invitations(request.user)[:SHOWN]
    return render(request, "races/races.html", context)


@login_required
@require_safe
def friends(request: MemberRequest) -> HttpResponse:
    entries = selectors.friends_results(request.user)[:SHOWN]
    context = {
        "next_race": selectors.next_race(request.user),
        "sections": _sections(request, friends=True),
        "more_query": "&friends=on",
        "results": [(entry, standing_of(entry)) for entry in entries],
        "workouts": friends_workouts(request.user)[:SHOWN],
    }
    return render(request, "races/friends.html", context)


def _sections(request: HttpRequest, *, friends: bool = False) -> list[dict[str, Any]]:
    sections = []
    for status, title in SECTIONS.items():
        found = list(
            selectors.search_races(request.user, status=status, friends=friends)[: SHOWN + 1]
        )
        if found:
            more = len(found) > SHOWN
            sections.append(
                {"title": title, "status": status, "races": found[:SHOWN], "more": more}
            )
    return sections
