from django.urls import path

from races.training.api import diary as diary_api
from races.training.api import plans as plans_api
from races.training.views import diary, plans

urlpatterns = [
    path("diary/", diary.diary, name="diary"),
    path("workouts/upload/", diary.upload, name="workout_upload"),
    path("workouts/<int:pk>/", diary.workout, name="workout"),
    path("workouts/<int:pk>/edit/", diary.edit, name="workout_edit"),
    path("workouts/<int:pk>/delete/", diary.delete, name="workout_delete"),
    path("plans/", plans.plan_list, name="plans"),
    path("plans/new/", plans.plan_form, name="plan_new"),
    path("plans/<int:pk>/", plans.plan_form, name="plan_edit"),
    path("plans/<int:pk>/delete/", plans.delete_plan, name="plan_delete"),
    path("plans/<int:pk>/run/", plans.start_run, name="plan_run"),
    path("coachings/<int:pk>/", plans.coaching, name="coaching"),
    path("track/runs/<int:pk>/", plans.track, name="run_track"),
    path("runs/<int:pk>/", plans.result, name="run_result"),
    path("api/diary/", diary_api.diary, name="api_diary"),
    path("api/workouts/", diary_api.Workouts.as_view(), name="api_workouts"),
    path("api/workouts/<int:pk>/", diary_api.OneWorkout.as_view(), name="api_workout"),
    path("api/plans/", plans_api.Plans.as_view(), name="api_plans"),
    path("api/plans/<int:pk>/", plans_api.OnePlan.as_view(), name="api_plan"),
    path("api/plans/<int:pk>/runs/", plans_api.start_run, name="api_plan_runs"),
    path("api/runs/<int:pk>/points/", plans_api.points, name="api_run_points"),
    path("api/coachings/", plans_api.Coachings.as_view(), name="api_coachings"),
    path("api/coachings/<int:pk>/", plans_api.OneCoaching.as_view(), name="api_coaching"),
]
