"""My Diary, and the workouts in it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from common.forms import refusals_shown_on
from common.paging import page_by_number
from people.access import MemberRequest
from races.core.sports import SPORTS
from races.core.workout import splits
from races.preferences import units_of
from races.selectors import next_race
from races.training import charts, workouts
from races.training.diary import Diary
from races.training.forms import WorkoutForm, WorkoutUploadForm
from races.training.models import Workout

MOST_SPLITS = 60


@login_required
@require_safe
def diary(request: MemberRequest) -> HttpResponse:
    diary = Diary(request.user, request.GET.get("sport", ""))
    context = {
        "diary": diary,
        "sports": [(sport, SPORTS[sport].label) for sport in diary.sports],
        "chart": charts.weekly_chart(diary.weeks, units_of(request.user)),
        "page": page_by_number(request, diary.history, size=20),
        "next_race": next_race(request.user),
    }
    return render(request, "training/diary.html", context)


@login_required
def upload(request: MemberRequest) -> HttpResponse:
    form = WorkoutUploadForm(initial={"visibility": request.user.default_visibility})
    if request.method == "POST":
        form = WorkoutUploadForm(request.POST, request.FILES)
    if form.is_valid():
        with refusals_shown_on(form):
            upload = workouts.upload_workout(owner=request.user, **form.cleaned_data)
            if upload.message:
                messages.warning(request, upload.message)
            return redirect(upload.workout)
    return render(request, "training/upload.html", {"form": form})


@require_safe
def workout(request: HttpRequest, pk: int) -> HttpResponse:
    workout = get_object_or_404(Workout.objects.visible_to(request.user), pk=pk)
    units, is_mine = units_of(request.user), workout.owner_id == request.user.pk
    count = workout.distance_m / units.unit_m
    every = next((step for step in (1, 5, 10) if count / step <= MOST_SPLITS), 100)
    parts = splits(workout.profile, every * units.unit_m)
    rows = [(part, part.distance_m / part.seconds if part.seconds else 0) for part in parts]
    context = {
        "workout": workout,
        "is_mine": is_mine,
        "splits": rows,
        "top_speed": max((speed for _, speed in rows), default=0) or 1,
        "chart": charts.pace_chart(workout, units),
        "route": charts.route_drawing(workout) if is_mine else None,
    }
    return render(request, "training/workout.html", context)


@login_required
def edit(request: MemberRequest, pk: int) -> HttpResponse:
    workout = get_object_or_404(request.user.workouts, pk=pk)
    form = WorkoutForm(request.POST or None, initial=vars(workout))
    if form.is_valid():
        with refusals_shown_on(form):
            workouts.edit_workout(workout=workout, **form.cleaned_data)
            return redirect(workout)
    return render(request, "training/workout_form.html", {"workout": workout, "form": form})


@login_required
@require_POST
def delete(request: MemberRequest, pk: int) -> HttpResponse:
    get_object_or_404(request.user.workouts, pk=pk).delete()
    messages.success(request, "The workout is deleted.")
    return redirect("diary")
