"""Plans, coaches, and the run against the trainer."""

from itertools import accumulate

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from common.forms import refusals_shown_on
from common.paging import page_by_number
from people.access import MemberRequest
from races.core.progress import WORST_ACCURACY_M
from races.preferences import units_of
from races.training import forms, plans, runs, selectors
from races.training.models import PlanRun


@login_required
def plan_list(request: MemberRequest) -> HttpResponse:
    user, form = request.user, forms.OfferForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            plans.offer_coaching(coach=user, **form.cleaned_data)
            return redirect("plans")
    under_way = PlanRun.objects.filter(owner=user, track__point_count__gt=0)
    context = {
        "form": form,
        "page": page_by_number(request, selectors.plans_of(user)),
        "coachings": selectors.coachings_of(user),
        "athletes_workouts": selectors.athletes_workouts(user)[:10],
        "under_way": under_way.order_by("-created_at").first(),
    }
    return render(request, "training/plans.html", context)


@login_required
def plan_form(request: MemberRequest, pk: int | None = None) -> HttpResponse:
    user, units = request.user, units_of(request.user)
    plan = get_object_or_404(selectors.plans_of(user), pk=pk) if pk else None
    initial = vars(plan) if plan else {"athlete": request.GET.get("athlete")}
    form = forms.PlanForm(request.POST or None, initial=initial)
    if not plan:
        form.ask_for_athlete(user)
    rows = forms.write_traits(plan.traits, units) if plan else []
    if request.POST:
        rows = forms.typed_traits(request.POST)
    if "more" not in request.POST and form.is_valid():
        with refusals_shown_on(form):
            traits = forms.read_traits(rows, units)
            plans.save_plan(user=user, plan=plan, traits=traits, **form.cleaned_data)
            return redirect("plans")
    rows += [("", "")] * forms.SPARE_ROWS
    context = {"form": form, "plan": plan, "rows": rows, "example": units.write_rate(25 / 9)}
    return render(request, "training/plan_form.html", context)


@login_required
@require_POST
def delete_plan(request: MemberRequest, pk: int) -> HttpResponse:
    get_object_or_404(selectors.plans_of(request.user), pk=pk).delete()
    return redirect("plans")


@login_required
@require_POST
def coaching(request: MemberRequest, pk: int) -> HttpResponse:
    coaching = get_object_or_404(selectors.coachings_of(request.user), pk=pk)
    if "accept" in request.POST:
        plans.accept_coach(user=request.user, coaching=coaching)
    else:
        coaching.delete()
    return redirect("plans")


@login_required
@require_POST
def start_run(request: MemberRequest, pk: int) -> HttpResponse:
    plan = get_object_or_404(selectors.plans_of(request.user), pk=pk)
    return redirect("run_track", runs.start_run(user=request.user, plan=plan).pk)


@login_required
@require_safe
def track(request: MemberRequest, pk: int) -> HttpResponse:
    run = get_object_or_404(PlanRun, owner=request.user, pk=pk)
    context = {
        "run": run,
        "title": run.name,
        "trait_ends": list(accumulate(trait.distance_m for trait in run.traits))[:-1],
        "storage_name": f"run:{run.pk}:{run.created_at.timestamp():.0f}",
        "points_url": reverse("api_run_points", args=[pk]),
        "result_url": reverse("run_result", args=[pk]),
        "worst_accuracy": WORST_ACCURACY_M,
    }
    return render(request, "races/track.html", context)


@login_required
@require_safe
def result(request: MemberRequest, pk: int) -> HttpResponse:
    return redirect(get_object_or_404(PlanRun, owner=request.user, pk=pk).workout or "plans")
