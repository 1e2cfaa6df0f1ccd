"""The phone page, and the address for tracking apps."""

import time
from base64 import b64encode

import qrcode
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseNotFound
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe
from qrcode.image.svg import SvgPathFillImage

from common.limits import spend
from common.responses import absolute_url
from people.access import MemberRequest
from people.tokens import digest
from races.access import race_for
from races.core.devices import MAX_MESSAGE_BYTES, BadMessage, read_message
from races.core.progress import WORST_ACCURACY_M
from races.models import Tracker
from races.services import trackers


@login_required
@require_safe
def track(request: MemberRequest, pk: int) -> HttpResponse:
    race = race_for(request, pk)
    entry = race.entries.filter(user=request.user).first()
    if not entry:
        return redirect(race)
    context = {
        "race": race,
        "title": race.name,
        "storage_name": f"race:{entry.pk}:{entry.joined_at.timestamp():.0f}",
        "points_url": reverse("api_race_points", args=[pk]),
        "result_url": race.get_absolute_url(),
        "worst_accuracy": WORST_ACCURACY_M,
    }
    return render(request, "races/track.html", context)


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """Not a static file, because a service worker serves only the pages below its own address."""
    return render(request, "races/track-worker.js", content_type="text/javascript")


@login_required
@never_cache
def setup(request: MemberRequest) -> HttpResponse:
    context: dict[str, object] = {}
    if "revoke" in request.POST:
        trackers.revoke_address(user=request.user)
        return redirect("tracker")
    if request.method == "POST":
        path = reverse("tracker_report", args=[trackers.new_address(user=request.user)])
        links = trackers.setup_links(request.user, absolute_url(path, request))
        apps = {"Traccar Client": links["traccar"], "OwnTracks": links["owntracks"]}
        context["address"] = links["address"]
        context["apps"] = [(name, link, _qr_code(link)) for name, link in apps.items()]
    context["tracker"] = Tracker.objects.filter(user=request.user).first()
    return render(request, "races/tracker.html", context)


def _qr_code(text: str) -> str:
    image = qrcode.make(
        text, image_factory=SvgPathFillImage, error_correction=qrcode.ERROR_CORRECT_L
    )
    return f"data:image/svg+xml;base64,{b64encode(image.to_string()).decode()}"


@csrf_exempt
@require_http_methods(["GET", "POST"])
def report(request: HttpRequest, key: str) -> HttpResponse:
    """Answers 200 to a point that it drops too, or the app would send it for ever."""
    known = Tracker.objects.filter(digest=digest(key), user__is_active=True)
    tracker = known.select_related("user").first()
    if not tracker:
        return HttpResponseNotFound()
    spend("tracker messages", tracker.pk, "6000/min")
    try:
        message = read_message(request.GET.dict(), request.read(MAX_MESSAGE_BYTES + 1), time.time())
    except BadMessage as error:
        return HttpResponseBadRequest(str(error), content_type="text/plain")
    trackers.receive(tracker=tracker, message=message)
    return HttpResponse(message.reply, content_type="application/json")
