"""What Meta calls when someone removes the app, or asks for their data to be deleted."""

import hmac
import json
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from common.errors import Refused
from common.responses import absolute_url
from people.facebook import connections

NONCE_LENGTH = 12


@csrf_exempt
@require_POST
def deauthorize(request: HttpRequest) -> HttpResponse:
    connections.deauthorize(uid=_signed_uid(request))
    return HttpResponse()


@csrf_exempt
@require_POST
def delete_data(request: HttpRequest) -> JsonResponse:
    connections.erase(uid=_signed_uid(request))
    code = _receipt(secrets.token_hex(NONCE_LENGTH // 2))
    url = absolute_url(reverse("facebook_deletion_status", args=[code]), request)
    return JsonResponse({"url": url, "confirmation_code": code})


@require_safe
def deletion_status(request: HttpRequest, code: str) -> HttpResponse:
    if not constant_time_compare(code, _receipt(code[:NONCE_LENGTH])):
        raise Http404
    return render(request, "people/facebook/deleted.html", {"code": code})


def _receipt(nonce: str) -> str:
    """Issued only after the deletion, and signed, so no record of who asked need be kept."""
    return nonce + salted_hmac(__name__, nonce, algorithm="sha256").hexdigest()[:16]


def _signed_uid(request: HttpRequest) -> str:
    """The SDK's parser reads before it checks, and does not compare in constant time."""
    signature, _, payload = request.POST.get("signed_request", "").partition(".")
    expected = hmac.digest(settings.FACEBOOK_APP_SECRET.encode(), payload.encode(), "sha256")
    if not constant_time_compare(signature.rstrip("="), urlsafe_b64encode(expected).rstrip(b"=")):
        raise Refused("The signed_request is missing, or was not signed with this app's secret.")
    try:
        data = json.loads(urlsafe_b64decode(f"{payload}=="))
        if data["algorithm"].upper() == "HMAC-SHA256":
            return str(data["user_id"])
    except (AttributeError, KeyError, TypeError, ValueError):
        pass
    raise Refused("The signed_request needs the algorithm HMAC-SHA256 and a user_id.")
