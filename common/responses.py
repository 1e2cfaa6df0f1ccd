from collections.abc import Iterable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme


def refusal(request: HttpRequest, status: int, heading: str, message: str) -> HttpResponse:
    """An error page that needs neither the database nor the session."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    page = render_to_string("common/error.html", {"heading": heading, "message": message})
    return HttpResponse(page, status=status)


def absolute_url(path: str, request: HttpRequest | None = None) -> str:
    """An address to hand to someone else."""
    if request and not settings.BASE_URL_IS_STATED:
        return request.build_absolute_uri("/").removesuffix("/") + path
    return settings.BASE_URL + path


def return_address(request: HttpRequest) -> str:
    """The page on this site that a form came from: its `next` field, or else the referrer."""
    offered = request.POST.get("next"), request.GET.get("next"), request.headers.get("Referer")
    for address in filter(None, offered):
        is_address = address.startswith(("/", "http://", "https://")) and address.isprintable()
        if is_address and url_has_allowed_host_and_scheme(address, {request.get_host()}):
            return address
    return ""


def redirect_back(request: HttpRequest, default: str = "home") -> HttpResponse:
    return redirect(return_address(request) or default)


def download(
    chunks: Iterable[str] | Iterable[bytes], *, name: str, content_type: str
) -> StreamingHttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return StreamingHttpResponse(
        chunks, content_type=content_type, headers={"Content-Disposition": disposition}
    )
