from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from common import limits
from common.errors import TooFast, as_refusal
from common.responses import refusal

# That of the largest upload, an import.
MAX_REQUEST_MEGABYTES = 250
FORM_RATE = "1200/min"


class RefusalMiddleware(MiddlewareMixin):
    """Refuses what no view could take, and shows the refusals that a view did not catch."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > (MAX_REQUEST_MEGABYTES + 1) * 2**20:
            message = f"An upload may be {MAX_REQUEST_MEGABYTES} MB at most."
            return refusal(request, 413, "Too large", message)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal(request, 400, "Bad address", "The address holds a null character.")
        return None

    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *arguments: object
    ) -> HttpResponse | None:
        """Limits forms. What needs no CSRF token is for programs, and has a rate of its own."""
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        try:
            limits.spend("forms sent", request.user.pk or limits.client_address(request), FORM_RATE)
        except TooFast as error:
            return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (refused := as_refusal(error)):
            return None
        response = refusal(request, refused.status, refused.heading, str(refused))
        if isinstance(refused, TooFast):
            response["Retry-After"] = refused.wait
        return response
