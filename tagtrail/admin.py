from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from common.errors import Refused
from people.admin.users import UserAdmin
from people.models import User
from tagtrail.tasks import close_account

admin.site.unregister(User)


@admin.register(User)
class ErasingUserAdmin(UserAdmin):
    """Django's own delete would leave the shared counts too high."""

    actions = [*(UserAdmin.actions or ()), "erase"]

    def has_erase_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    @admin.action(description="Delete with all their data", permissions=["erase"])
    def erase(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse | None:
        if "confirmed" not in request.POST:
            context = self.admin_site.each_context(request) | {
                "members": queryset,
                "title": "Are you sure?",
            }
            return TemplateResponse(request, "tagtrail/erase_members.html", context)
        for member in queryset:
            try:
                close_account(member)
                self.message_user(request, f"{member} is being erased.")
            except Refused as refused:
                self.message_user(request, f"{member}: {refused}", level="error")
        return None
