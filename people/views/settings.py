from copy import copy

from allauth.mfa.utils import is_mfa_enabled
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common.forms import refusals_shown_on
from common.paging import page_by_number
from common.responses import absolute_url
from people import accounts, invitations, mail, selectors
from people.access import MemberRequest
from people.forms import InvitationForm, SettingsForm, TokenForm
from people.middleware import known_time_zones
from people.tokens import create_own_token


@login_required
def general(request: MemberRequest) -> HttpResponse:
    # A copy, or the header would show a name that was refused.
    form = SettingsForm(request.POST or None, instance=copy(request.user))
    if form.is_valid():
        with refusals_shown_on(form):
            accounts.update_settings(user=request.user, **form.cleaned_data)
            messages.success(request, "Your settings are saved.")
            return redirect("settings")
    context = {
        "form": form,
        "time_zones": sorted(known_time_zones()),
        "address": mail.confirmed_address(request.user),
    }
    return render(request, "people/settings/general.html", context)


@login_required
@require_safe
def security(request: MemberRequest) -> HttpResponse:
    context = {
        "address": mail.confirmed_address(request.user),
        "has_two_factor": is_mfa_enabled(request.user),
    }
    return render(request, "people/settings/security.html", context)


@login_required
@never_cache
def tokens(request: MemberRequest) -> HttpResponse:
    form, key = TokenForm(request.POST or None), None
    if form.is_valid():
        with refusals_shown_on(form):
            key = create_own_token(user=request.user, **form.cleaned_data)
            form = TokenForm()
    page = page_by_number(request, request.user.api_tokens.order_by("-pk"))
    return render(request, "people/settings/tokens.html", {"form": form, "key": key, "page": page})


@login_required
@require_POST
def revoke_token(request: MemberRequest, pk: int) -> HttpResponse:
    get_object_or_404(request.user.api_tokens, pk=pk).delete()
    messages.success(request, "The token is revoked.")
    return redirect("api_tokens")


@login_required
@never_cache
def invite(request: MemberRequest) -> HttpResponse:
    form, link = InvitationForm(request.POST or None), None
    if form.is_valid():
        with refusals_shown_on(form):
            path = invitations.invite(inviter=request.user, **form.cleaned_data)
            form, link = InvitationForm(), absolute_url(path, request)
    page = page_by_number(request, invitations.sent_by(request.user))
    context = {"form": form, "link": link, "page": page, "days": invitations.LIFETIME.days}
    return render(request, "people/settings/invitations.html", context)


@login_required
@require_POST
def withdraw_invitation(request: MemberRequest, pk: int) -> HttpResponse:
    get_object_or_404(request.user.invitations, pk=pk).delete()
    messages.success(request, "The invitation is withdrawn.")
    return redirect("invitations")


@login_required
@require_safe
def blocked(request: MemberRequest) -> HttpResponse:
    page = page_by_number(request, selectors.blocked_by(request.user))
    return render(request, "people/settings/blocked.html", {"page": page})


@login_required
@require_safe
def data(request: MemberRequest) -> HttpResponse:
    return render(request, "people/settings/data.html")
