from typing import Any

from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone

from common.admin import LargeTableAdmin
from common.responses import absolute_url
from people import accounts
from people.models import User


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin, LargeTableAdmin):
    list_display = ["username", "display_name", "email", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_staff", "is_demo"]
    search_fields = ["username", "display_name", "email"]
    readonly_fields = ["email", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "last_login", "date_joined"]}),
        ("Settings", {"fields": [*accounts.SETTINGS]}),
        (
            "Rights",
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]
    # Plain lists, as screen readers cannot follow the two-pane chooser.
    filter_horizontal = ()
    actions = ["suspend", "reinstate", "make_reset_links"]

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        # A plain cascade would leave other packages' counters wrong.
        return False

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "username":
            kwargs["validators"] = accounts.USERNAME_VALIDATORS
            kwargs["help_text"] = accounts.USERNAME_VALIDATORS[0].message
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: User, form: ModelForm, change: bool) -> None:
        if "is_discreet" in form.changed_data:
            obj.ties_changed_at = timezone.now()
        super().save_model(request, obj, form, change)
        if "is_active" in form.changed_data:
            accounts.set_suspended(user_ids=[obj.pk], suspended=not obj.is_active)

    @admin.action(description="Suspend", permissions=["change"])
    def suspend(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        if queryset.filter(pk=request.user.pk or 0).exists():
            self.message_user(request, "You cannot suspend yourself.", messages.ERROR)
            return
        accounts.set_suspended(user_ids=queryset.values_list("pk", flat=True), suspended=True)
        self.message_user(request, "Suspended. Nothing of theirs is deleted.")

    @admin.action(description="Lift the suspension", permissions=["change"])
    def reinstate(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        accounts.set_suspended(user_ids=queryset.values_list("pk", flat=True), suspended=False)
        self.message_user(request, "The suspension is lifted.")

    @admin.action(description="Make password-reset links", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse:
        links = [(user, absolute_url(accounts.reset_path(user), request)) for user in queryset]
        context = {"title": "Password-reset links", "links": links}
        return TemplateResponse(
            request,
            "people/admin/reset_links.html",
            self.admin_site.each_context(request) | context,
        )
