from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from bookmarks import writing
from bookmarks.models import Bookmark, Cell, Click, Library, PageText, SentLink, Tag
from bookmarks.search.matching import search_for_admin
from common.admin import DependentAdmin, ReadOnlyAdmin
from common.errors import Refused
from people.models import User


@admin.register(Bookmark)
class BookmarkAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "owner", "host", "tags", "visibility", "date_added"]
    list_filter = ["visibility", "is_archived", "is_dead"]
    list_select_related = ["owner"]
    sortable_by = []
    search_fields = ["title"]
    search_help_text = "As on the site: words, #tags, site: and user:."
    actions = ["make_private"]
    exclude = ["notes"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Bookmark], search_term: str
    ) -> tuple[QuerySet[Bookmark], bool]:
        try:
            return queryset & search_for_admin(request.user, search_term), False
        except Refused as refused:
            self.message_user(request, str(refused), level="error")
            return queryset.none(), False

    @admin.action(description="Make private", permissions=["delete"])
    def make_private(self, request: HttpRequest, queryset: QuerySet[Bookmark]) -> None:
        for bookmark in queryset.select_related("owner"):
            bookmark.take_down()

    def delete_model(self, request: HttpRequest, obj: Bookmark) -> None:
        self.delete_queryset(request, Bookmark.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Bookmark]) -> None:
        for owner in User.objects.filter(pk__in=queryset.values("owner")):
            with writing.locked(owner) as library:
                writing.remove(
                    library, list(queryset.filter(owner=owner).values_list("pk", flat=True))
                )


@admin.register(Library)
class LibraryAdmin(DependentAdmin):
    list_display = ["owner", "size", "public", "unread", "archived", "changed_at"]
    list_filter = ["changed_at"]
    search_fields = ["owner__username__exact"]


@admin.register(Tag)
class TagAdmin(DependentAdmin):
    list_display = ["name", "owner", "count", "public_count"]
    list_filter = ["date_added"]
    sortable_by = []
    search_fields = ["name__exact", "owner__username__exact"]


@admin.register(Cell)
class CellAdmin(DependentAdmin):
    list_display = ["tag", "page", "assignments", "weight"]
    sortable_by = []
    search_fields = ["tag__exact"]


@admin.register(Click)
class ClickAdmin(DependentAdmin):
    list_display = ["tag", "page", "shared", "own", "last_day"]
    list_filter = ["last_day"]
    # The site promises that clicks count without a name.
    exclude = ["user"]
    search_fields = ["tag__exact"]


@admin.register(PageText)
class PageTextAdmin(DependentAdmin):
    list_display = ["bookmark", "fetched_at"]
    list_filter = ["fetched_at"]
    exclude = ["text"]
    search_fields = ["bookmark__owner__username__exact"]


@admin.register(SentLink)
class SentLinkAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "sender", "recipient", "sent_at"]
    list_filter = ["sent_at"]
    search_fields = ["sender__username__exact"]
