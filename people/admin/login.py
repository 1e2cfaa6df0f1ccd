from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import reverse


def log_in_on_the_site(request: HttpRequest, extra_context: object = None) -> HttpResponse:
    """The admin's own form would skip the second factor and the rate limits.

    allauth's `secure_admin_login` still shows it to staff, who could use it to become another.
    """
    if request.user.is_authenticated and not request.user.is_staff:
        raise PermissionDenied("The admin is for this site's staff.")
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"))


admin.site.login = log_in_on_the_site  # type: ignore[method-assign]
