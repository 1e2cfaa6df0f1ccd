from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from common.admin import LargeTableAdmin, ReadOnlyAdmin
from races.training.models import Coaching, Plan, PlanRun, Workout


@admin.register(Workout)
class WorkoutAdmin(ReadOnlyAdmin):
    list_display = ["name", "owner", "sport", "started_at", "distance_m", "visibility"]
    list_filter = ["sport", "visibility"]
    list_select_related = ["owner"]
    search_fields = ["=owner__username"]
    exclude = ["shape", "profile"]  # The route is for its owner alone.

    def get_queryset(self, request: HttpRequest) -> QuerySet[Workout]:
        return super().get_queryset(request).defer("shape", "profile")


@admin.register(Plan, PlanRun)
class PlanAdmin(ReadOnlyAdmin):
    list_display = ["name", "owner", "coach", "sport", "created_at"]
    list_select_related = ["owner", "coach"]
    search_fields = ["=owner__username"]


@admin.register(Coaching)
class CoachingAdmin(LargeTableAdmin):
    list_display = ["coach", "athlete", "accepted"]
    list_select_related = ["coach", "athlete"]
