import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path

from common.errors import as_refusal
from common.responses import refusal


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
        return refusal(request, 413, "Too large", f"A request may hold {megabytes} MB of text.")
    if isinstance(exception, DisallowedHost):
        return refusal(
            request,
            400,
            "Unknown address",
            "This site does not go by that name. Its operator can set TAGTRAIL_BASE_URL.",
        )
    return refusal(request, 400, "Bad request", "The request was malformed, or had too many parts.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 403, "Not allowed", str(exception) or "Your account may not do that.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal(
        request, 403, "That form has expired", "Go back, reload the page and send it again."
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Some addresses end in a slash and some do not. Django mends only the missing one.
    is_unrouted = request.method == "GET" and not request.resolver_match
    if is_unrouted and is_valid_path(request.path_info.removesuffix("/")):
        path, mark, query = request.get_full_path().partition("?")
        return HttpResponseRedirect(path.removesuffix("/") + mark + query)
    return refusal(
        request, 404, "Nothing here", "This page does not exist, or is not shared with you."
    )


def server_error(request: HttpRequest) -> HttpResponse:
    # The disk can also fill outside a view, as an upload or a session is stored.
    if (error := sys.exception()) and (refused := as_refusal(error)):
        return refusal(request, refused.status, refused.heading, str(refused))
    return refusal(
        request, 500, "Something broke", "The fault is ours, and is in the log. Please try again."
    )
