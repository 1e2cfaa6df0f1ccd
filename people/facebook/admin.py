from allauth.socialaccount import admin as allauth_admin
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from common.admin import ReadOnlyAdmin
from people.facebook import connections
from people.facebook.models import Connection, FacebookFriend

# The app comes from the settings, and Connection stands for the account and its token.
admin.site.unregister([allauth_admin.SocialAccount, allauth_admin.SocialApp])
admin.site.unregister(allauth_admin.SocialToken)


@admin.register(Connection)
class ConnectionAdmin(ReadOnlyAdmin):
    list_display = ["user", "state", "synced_at"]
    list_select_related = ["user"]
    list_filter = ["state"]
    search_fields = ["=user__username", "=uid"]

    def delete_model(self, request: HttpRequest, obj: Connection) -> None:
        connections.erase(uid=obj.uid)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Connection]) -> None:
        for connection in queryset:
            self.delete_model(request, connection)


@admin.register(FacebookFriend)
class FacebookFriendAdmin(ReadOnlyAdmin):
    list_select_related = ["connection__user", "friend__user"]
    search_fields = ["=connection__user__username"]
