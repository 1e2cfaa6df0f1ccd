from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from common.admin import DependentAdmin, LargeTableAdmin, ReadOnlyAdmin
from recommender.models import (
    Artifact,
    Dismissal,
    Generation,
    Kind,
    Step,
    Suggestions,
    Taste,
    Uptake,
)
from recommender.tasks import start_rebuild

UPTAKE_DAYS = 30


class StepInline(admin.TabularInline):
    model = Step
    fields = ["name", "first_user", "last_user", "finished_at", "work_seconds"]
    ordering = ["pk"]
    can_delete = False


@admin.register(Generation)
class GenerationAdmin(DependentAdmin):
    list_display = ["__str__", "state", "started_at", "took", "work", "members", "bookmarks"]
    list_filter = ["state"]
    search_fields = ["=id"]
    inlines = [StepInline]
    actions = ["rebuild_now"]

    @admin.display(description="Took")
    def took(self, generation: Generation) -> str:
        if generation.finished_at:
            return f"{(generation.finished_at - generation.started_at).total_seconds():.1f} s"
        waiting = generation.steps.filter(finished_at=None).values_list("name", flat=True)
        return f"Still to do: {', '.join(waiting)}"

    @admin.display(description="Processor time")
    def work(self, generation: Generation) -> str:
        return f"{generation.work_seconds:.1f} s" if generation.finished_at else "–"

    def has_rebuild_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("recommender.add_generation")

    @admin.action(description="Rebuild now", permissions=["rebuild"])
    def rebuild_now(self, request: HttpRequest, queryset: QuerySet[Generation]) -> None:
        start_rebuild()
        self.message_user(request, "A rebuild has begun. The last one serves until it is done.")


@admin.register(Step)
class StepAdmin(DependentAdmin):
    list_display = ["name", "generation", "first_user", "last_user", "finished_at", "work_seconds"]
    list_filter = ["generation__state"]
    search_fields = ["name"]


@admin.register(Artifact)
class ArtifactAdmin(DependentAdmin):
    list_display = ["name", "part", "generation", "bytes"]
    list_filter = ["generation__state"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Artifact]:
        return super().get_queryset(request).defer("data").annotate(size=Length("data"))

    def bytes(self, artifact: Any) -> str:
        return f"{artifact.size:,}"


@admin.register(Suggestions)
class SuggestionsAdmin(DependentAdmin):
    # The lists stay out: their evidence quotes the member's private tags and pages.
    fields = ["user", "generation"]
    list_display = ["user", "generation"]
    list_filter = ["generation__state"]
    search_fields = ["=user__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Suggestions]:
        return super().get_queryset(request).defer("friends", "pages")


@admin.register(Taste)
class TasteAdmin(LargeTableAdmin):
    list_display = ["user", "topics", "notices_since"]
    list_filter = [("notices_since", admin.EmptyFieldListFilter)]
    search_fields = ["=user__username"]


@admin.register(Dismissal)
class DismissalAdmin(ReadOnlyAdmin):
    list_display = ["user", "kind", "key", "created_at"]
    list_filter = ["kind"]
    search_fields = ["=user__username"]


@admin.register(Uptake)
class UptakeAdmin(ReadOnlyAdmin):
    change_list_template = "recommender/uptake_admin.html"
    list_display = ["day", "kind", "shown", "accepted", "dismissed"]
    list_filter = ["kind", "day"]
    search_fields = ["kind"]
    ordering = ["-day", "kind"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        recent = Uptake.objects.filter(day__gt=timezone.now().date() - timedelta(days=UPTAKE_DAYS))
        sums = recent.values_list("kind").annotate(Sum("shown"), Sum("accepted"), Sum("dismissed"))
        totals = [
            (
                Kind(kind).label,
                shown,
                accepted,
                dismissed,
                f"{accepted / shown:.1%}" if shown else "–",
            )
            for kind, shown, accepted, dismissed in sums.order_by("kind")
        ]
        return super().changelist_view(request, {"totals": totals, "days": UPTAKE_DAYS})
