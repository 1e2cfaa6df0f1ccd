from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from bookmarks.transfer.models import Batch, Import, Remark
from common.admin import DependentAdmin, ReadOnlyAdmin


@admin.register(Import)
class ImportAdmin(ReadOnlyAdmin):
    list_display = ["file_name", "owner", "format", "state", "entries", "added", "created_at"]
    list_filter = ["state"]
    list_select_related = ["owner"]
    search_fields = ["file_name", "=owner__username"]
    view_on_site = False


@admin.register(Batch)
class BatchAdmin(DependentAdmin):
    list_display = ["source", "number", "written_at"]
    list_filter = [("written_at", admin.EmptyFieldListFilter)]
    list_select_related = ["source"]
    search_fields = ["=source__owner__username"]
    fields = ["source", "number", "written_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Batch]:
        return super().get_queryset(request).defer("pending", "added_ids", "earlier_values")


@admin.register(Remark)
class RemarkAdmin(ReadOnlyAdmin):
    list_display = ["source", "position", "outcome", "reason"]
    list_filter = ["outcome"]
    list_select_related = ["source"]
    search_fields = ["=source__owner__username"]
