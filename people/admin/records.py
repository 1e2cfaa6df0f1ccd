"""Rows that members' own actions make."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from common.admin import ReadOnlyAdmin
from people import ties
from people.models import (
    ApiToken,
    Block,
    Follow,
    FriendRequest,
    Friendship,
    Invitation,
    Notification,
)
from people.models.relationships import Tie

ENDED_BY = {
    Friendship: ties.unfriend,
    FriendRequest: ties.unfriend,
    Follow: ties.unfollow,
    Block: ties.unblock,
}


@admin.register(*ENDED_BY)
class TieAdmin(ReadOnlyAdmin):
    list_display = ["user", "other", "created_at"]
    list_select_related = ["user", "other"]
    list_filter = ["created_at"]
    search_fields = ["=user__username", "=other__username"]

    def delete_model(self, request: HttpRequest, obj: Tie) -> None:
        ENDED_BY[type(obj)](user=obj.user, other=obj.other)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Tie]) -> None:
        for tie in queryset:
            self.delete_model(request, tie)


@admin.register(Notification)
class NotificationAdmin(ReadOnlyAdmin):
    list_display = ["user", "kind", "created_at", "read_at"]
    list_select_related = ["user"]
    list_filter = ["created_at"]
    search_fields = ["=user__username", "kind__exact"]


@admin.register(ApiToken)
class ApiTokenAdmin(ReadOnlyAdmin):
    list_display = ["user", "name", "created_at"]
    list_select_related = ["user"]
    list_filter = ["created_at"]
    search_fields = ["=user__username", "name"]


@admin.register(Invitation)
class InvitationAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "inviter", "makes_admin", "expires_at"]
    list_select_related = ["inviter"]
    list_filter = ["makes_admin"]
    search_fields = ["=inviter__username", "note"]
