"""The organiser's pages, and invitations."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from common.core.text import one_line
from common.errors import Refused
from common.forms import refusals_shown_on
from common.paging import page_by_number
from people.access import MemberRequest
from people.models import User
from races import selectors
from races.access import race_for, require_organiser
from races.board import Board
from races.forms import HandTimeForm, RaceForm
from races.models import Entry
from races.preferences import units_of
from races.services import entering, organising, results


@login_required
def new(request: MemberRequest, pk: int | None = None) -> HttpResponse:
    """With `pk`, a repeat of that race. With `?challenge=NAME`, a race against that friend."""
    user, rival = request.user, request.GET.get("challenge", "")
    start = timezone.localtime().replace(hour=9, minute=0, second=0, microsecond=0) + timedelta(1)
    initial = {
        "name": f"{user.username} against {rival}" if rival else "",
        "distance_m": 5000,
        "starts_at": start,
        "ends_at": start + timedelta(hours=2),
        "mass_start": True,
        "visibility": user.default_visibility,
    }
    if pk:
        initial = organising.next_edition(race_for(request, pk))
    form = RaceForm(request.POST or None, initial=initial, units=units_of(user))
    if form.is_valid():
        with refusals_shown_on(form), transaction.atomic():
            race = organising.create_race(owner=user, **form.race_fields())
            if rival:
                entering.invite(user=user, race=race, usernames=[rival], challenge=True)
            elif "join" in request.POST:
                entering.join(user=user, race=race)
            return redirect(race)
    return render(request, "races/form.html", {"form": form, "rival": rival, "is_repeat": pk})


@login_required
def edit(request: MemberRequest, pk: int) -> HttpResponse:
    race = race_for(request, pk)
    require_organiser(request.user, race)
    initial = {name: getattr(race, name) for name in organising.REPEATED}
    form = RaceForm(request.POST or None, initial=initial, units=units_of(request.user))
    if form.is_valid():
        with refusals_shown_on(form):
            organising.edit_race(user=request.user, race=race, **form.race_fields())
            return redirect(race)
    return render(request, "races/form.html", {"form": form, "race": race})


@login_required
@require_POST
def cancel(request: MemberRequest, pk: int) -> HttpResponse:
    return redirect(organising.cancel_race(user=request.user, race=race_for(request, pk)))


@login_required
def invite(request: MemberRequest, pk: int) -> HttpResponse:
    race, user = race_for(request, pk), request.user
    if usernames := [one_line(name) for name in request.POST.getlist("friend")]:
        challenge = "challenge" in request.POST
        entering.invite(user=user, race=race, usernames=usernames, challenge=challenge)
        messages.success(request, "Your challenge is sent." if challenge else "Invitations sent.")
        return redirect(race)
    if request.method == "POST":
        messages.error(request, "Tick at least one friend.")
    context = {
        "race": race,
        "friends": selectors.friends_to_invite(race, user),
        "is_organiser": race.owner_id == user.pk,
    }
    return render(request, "races/invite.html", context)


@login_required
@require_POST
def link(request: MemberRequest, pk: int) -> HttpResponse:
    race = race_for(request, pk)
    organising.set_link(user=request.user, race=race, on="revoke" not in request.POST)
    return redirect("race_invite", pk)


@login_required
def manage_results(request: MemberRequest, pk: int) -> HttpResponse:
    race = race_for(request, pk)
    require_organiser(request.user, race)
    form = HandTimeForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            entrants = User.objects.filter(race_entries__race=race)
            runner = entrants.filter(username__iexact=form.cleaned_data["username"]).first()
            if not runner:
                raise Refused("Nobody with that username has joined.", field="username")
            time_s = form.cleaned_data["time"]
            results.enter_time(user=request.user, race=race, runner=runner, time_s=time_s)
            return redirect("race_results", pk)
    rows = sorted(Board(race).rows, key=lambda row: not row.flag or bool(row.ruling))
    context = {"race": race, "form": form, "page": page_by_number(request, rows, size=100)}
    return render(request, "races/results.html", context)


@login_required
@require_POST
def decide(request: MemberRequest, pk: int, username: str) -> HttpResponse:
    race, user, decision = race_for(request, pk), request.user, request.POST.get("decision", "")
    require_organiser(user, race)
    runner = get_object_or_404(User, username=username, race_entries__race=race)
    if decision in Entry.Ruling.values:
        results.rule(user=user, race=race, runner=runner, ruling=decision)
    elif decision == "clear":
        results.enter_time(user=user, race=race, runner=runner, time_s=None)
    elif decision == "remove":
        entering.remove(user=user, race=race, runner=runner)
    return redirect("race_results", pk)
