from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from common.admin import DependentAdmin, ReadOnlyAdmin
from races.sharing.comments import erase
from races.sharing.models import Cheer, Comment, PagePost, Post


@admin.register(Post)
class PostAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "owner", "created_at"]
    list_select_related = ["owner"]
    search_fields = ["=key", "=owner__username", "race__name"]


@admin.register(Comment)
class CommentAdmin(ReadOnlyAdmin):
    list_display = ["excerpt", "owner", "race", "created_at"]
    list_select_related = ["owner", "race"]
    search_fields = ["text", "=owner__username", "race__name"]

    def excerpt(self, comment: Comment) -> str:
        return comment.text[:100]

    def delete_model(self, request: HttpRequest, obj: Comment) -> None:
        erase(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Comment]) -> None:
        for comment in queryset:
            erase(comment)


@admin.register(Cheer)
class CheerAdmin(ReadOnlyAdmin):
    list_display = ["user", "race", "entry", "created_at"]
    list_select_related = ["user", "race", "entry__user", "entry__race"]
    search_fields = ["=user__username", "race__name"]


@admin.register(PagePost)
class PagePostAdmin(DependentAdmin):
    """Without its row, a post could be made again."""

    list_display = ["race", "kind", "state", "asked_by", "changed_at", "problem"]
    list_filter = ["state", "kind"]
    list_select_related = ["race", "asked_by"]

    def view_on_site(self, obj: PagePost) -> str:
        return reverse("race_page_posts", args=[obj.race_id])
