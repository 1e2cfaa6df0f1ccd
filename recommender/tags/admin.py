from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from common.admin import ReadOnlyAdmin
from recommender.tags.models import LearnedLibrary, SiteTag, SiteTagWeights, SiteTopics


@admin.register(SiteTag)
class SiteTagAdmin(ReadOnlyAdmin):
    list_display = ["name", "cluster", "accounts", "pages", "uses", "generation_id"]
    list_filter = ["generation__state"]
    search_fields = ["name__exact", "cluster__exact"]


@admin.register(SiteTopics, SiteTagWeights)
class PerRebuildAdmin(ReadOnlyAdmin):
    list_filter = ["generation__state"]


@admin.register(LearnedLibrary)
class LearnedLibraryAdmin(ReadOnlyAdmin):
    list_display = ["owner", "size", "revision", "learned_at"]
    exclude = ["ranker"]
    list_filter = ["learned_at"]
    list_select_related = ["owner"]
    search_fields = ["=owner__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[LearnedLibrary]:
        return super().get_queryset(request).defer("snapshot", "ranker")
