from collections.abc import Iterator
from typing import Any, cast

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.text import Truncator

from common.admin import LargeTableAdmin
from common.errors import Refused
from people import reports
from people.models import Report, User


class QueueFilter(admin.SimpleListFilter):
    """Shows the open reports until another state is chosen."""

    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, Any]]:
        return Report.State.choices

    def value(self) -> str:
        return super().value() or Report.State.OPEN

    def choices(self, changelist: Any) -> Iterator[Any]:
        _all, *states = super().choices(changelist)
        return iter(states)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(state=self.value())


@admin.register(Report)
class ReportAdmin(LargeTableAdmin):
    list_display = ["what", "author", "why", "created_at"]
    list_select_related = ["author", "reporter"]
    list_filter = [QueueFilter, "reason", "kind"]
    search_fields = ["=author__username", "=reporter__username", "excerpt"]
    readonly_fields = [field.name for field in Report._meta.fields]
    ordering = ["pk"]
    actions = ["dismiss", "take_down", "suspend"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Moderation queue"})

    @admin.display(description="Reported")
    def what(self, report: Report) -> str:
        return f"{report.kind.title()}: {Truncator(report.excerpt).chars(160)}"

    @admin.display(description="Complaint")
    def why(self, report: Report) -> str:
        details = Truncator(report.details).chars(160)
        return f"{report.get_reason_display()}, says {report.reporter}. {details}"

    @admin.action(description="Dismiss: nothing is wrong", permissions=["change"])
    def dismiss(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        self._settle(request, queryset, Report.State.DISMISSED)

    @admin.action(description="Take down what was reported", permissions=["change"])
    def take_down(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        self._settle(request, queryset, Report.State.TAKEN_DOWN)

    @admin.action(description="Suspend its author", permissions=["change"])
    def suspend(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        self._settle(request, queryset, Report.State.SUSPENDED)

    def _settle(
        self, request: HttpRequest, chosen: QuerySet[Report], outcome: Report.State
    ) -> None:
        for report in chosen:
            try:
                reports.settle(report=report, moderator=cast(User, request.user), outcome=outcome)
            except Refused as refused:
                self.message_user(request, str(refused), messages.ERROR)
            else:
                self.log_change(request, report, f"{outcome.label}.")
                self.message_user(request, f"{report}: {outcome.label.lower()}.")
