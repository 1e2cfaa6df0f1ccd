import json
from urllib.parse import quote

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST

from bookmarks.capture.forms import FeedKeyForm
from bookmarks.capture.services import create_feed_key
from bookmarks.capture.share_sheet import form_values
from common.core.text import one_line
from common.forms import refusals_shown_on
from common.responses import absolute_url
from people.access import MemberRequest


@login_required
def capture(request: MemberRequest) -> HttpResponse:
    form_address = json.dumps(absolute_url(reverse("bookmark_new"), request))
    script = one_line(render_to_string("capture/bookmarklet.js", {"form_address": form_address}))
    bookmarklet = "javascript:" + quote(script, safe="()=>;,:/?&+*.")
    context = {"bookmarklet": bookmarklet, "site": absolute_url("", request)}
    return render(request, "capture/capture.html", context)


def share(request: HttpRequest) -> HttpResponse:
    """Only fills in the form, as any site can send a browser here."""
    values = form_values(**{name: request.GET.get(name, "") for name in ("title", "text", "url")})
    return redirect(f"{reverse('bookmark_new')}?{urlencode(values)}")


@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> JsonResponse:
    described = {
        "id": "/",
        "name": "Tagtrail",
        "short_name": "Tagtrail",
        "start_url": reverse("bookmarks"),
        "scope": "/",
        "display": "standalone",
        "background_color": "#fcfaf6",
        "theme_color": "#fcfaf6",
        "icons": [
            {
                "src": static(f"img/app-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for size in (192, 512)
            for purpose in ("any", "maskable")
        ],
        "shortcuts": [{"name": "Add a bookmark", "url": reverse("bookmark_new")}],
        "share_target": {
            "action": reverse("share"),
            "method": "GET",
            "enctype": "application/x-www-form-urlencoded",
            "params": {"title": "title", "text": "text", "url": "url"},
        },
    }
    return JsonResponse(described, content_type="application/manifest+json")


@login_required
@never_cache
def feeds(request: MemberRequest) -> HttpResponse:
    initial = {"search": request.GET.get("q", ""), "feed": request.GET.get("feed", "all")}
    form = FeedKeyForm(request.POST or None, initial=initial)
    path = ""
    if form.is_valid():
        with refusals_shown_on(form):
            _, path = create_feed_key(owner=request.user, **form.cleaned_data)
            form = FeedKeyForm()
    context = {"form": form, "new_path": path, "keys": request.user.feed_keys.all()}
    return render(request, "capture/feeds.html", context, status=400 if form.errors else 200)


@login_required
@require_POST
def revoke(request: MemberRequest, pk: int) -> HttpResponse:
    get_object_or_404(request.user.feed_keys, pk=pk).delete()
    messages.success(request, "That feed’s address no longer works.")
    return redirect("feeds")


def api_docs(request: HttpRequest) -> HttpResponse:
    return render(request, "capture/api_docs.html")
