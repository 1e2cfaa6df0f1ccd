import operator
from functools import reduce
from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.text import smart_split, unescape_string_literal

from common.models import Job

MAX_COUNTED = 10_000
MAX_LISTED = 500


class CappedPaginator(Paginator):
    @cached_property
    def count(self) -> int:
        return self.object_list.order_by().values("pk")[:MAX_COUNTED].count()  # type: ignore[attr-defined]


class LargeTableAdmin(admin.ModelAdmin):
    """Never counts a whole table, and never lists one in a drop-down."""

    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50

    def __init__(self, model: type, admin_site: admin.AdminSite) -> None:
        super().__init__(model, admin_site)
        self.raw_id_fields = [field.name for field in self.opts.fields if field.is_relation]  # type: ignore[misc]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """As Django's, but for its joins: an `or` across them reads the whole table."""
        fields = list(map(str, self.get_search_fields(request)))
        for word in smart_split(search_term) if fields else ():
            is_quoted = word[0] in "'\"" and word[0] == word[-1]
            text = unescape_string_literal(word) if is_quoted else word
            conditions = [_holding(self.model, field, text) for field in fields]
            queryset = queryset.filter(reduce(operator.or_, conditions))
        return queryset, False


def _holding(model: Any, search_field: str, text: str) -> Q:
    path = search_field.removeprefix("=")
    name, _, rest = path.partition("__")
    field = model._meta.get_field(name)
    if field.is_relation:
        condition = _holding(field.related_model, search_field.replace(f"{name}__", "", 1), text)
        related = field.related_model._base_manager.filter(condition).values_list("pk", flat=True)
        ids = list(related[:MAX_LISTED])
        return Q((f"{name}__in", ids if len(ids) < MAX_LISTED else related))
    if rest == "exact":
        try:
            return Q((name, field.to_python(text)))
        except ValidationError:
            return Q(pk__in=[])
    return Q((f"{name}__{'icontains' if path == search_field else 'iexact'}", text))


class ReadOnlyAdmin(LargeTableAdmin):
    """For rows that services derive, and that an edit by hand would set at odds."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class DependentAdmin(ReadOnlyAdmin):
    """For rows that other rows count on. They go only along with what they belong to."""

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        page = request.resolver_match.url_name if request.resolver_match else None
        is_own_page = (page or "").startswith(f"{self.opts.app_label}_{self.opts.model_name}_")
        return not is_own_page and super().has_delete_permission(request)


class JobStateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"
    states = {
        "running": Q(leased_until__isnull=False),
        "waiting": Q(due_at__isnull=False, leased_until=None),
        "failing": Q(failures__gt=0),
    }

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(state, state.title()) for state in self.states]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Job]) -> QuerySet[Job]:
        return queryset.filter(self.states.get(self.value() or "", Q()))


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ["kind", "key", "lane", "state", "due_at", "finished_at", "failures"]
    list_filter = [JobStateFilter, "lane"]
    search_fields = ["kind", "=key"]
    actions = ["run_again"]

    @admin.action(description="Run again now", permissions=["delete"])
    def run_again(self, request: HttpRequest, queryset: QuerySet[Job]) -> None:
        queryset.update(due_at=timezone.now(), failures=0)
