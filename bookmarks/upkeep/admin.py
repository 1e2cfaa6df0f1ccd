from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from bookmarks.upkeep.models import Binned, BulkEdit, Rule, SavedSearch
from common.admin import ReadOnlyAdmin


@admin.register(Binned)
class BinnedAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "owner", "deleted_at"]
    list_filter = ["visibility"]
    search_fields = ["=owner__username"]
    exclude = ["notes", "attached"]


@admin.register(BulkEdit)
class BulkEditAdmin(ReadOnlyAdmin):
    list_display = ["action", "owner", "done", "total", "created_at"]
    list_filter = ["action"]
    search_fields = ["=owner__username"]
    exclude = ["ids"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[BulkEdit]:
        return super().get_queryset(request).defer("ids")


@admin.register(Rule)
class RuleAdmin(ReadOnlyAdmin):
    list_display = ["pattern", "tags", "owner"]
    search_fields = ["=owner__username", "=host"]


@admin.register(SavedSearch)
class SavedSearchAdmin(ReadOnlyAdmin):
    list_display = ["name", "owner", "scope", "date_modified"]
    list_filter = ["scope"]
    search_fields = ["=owner__username"]
