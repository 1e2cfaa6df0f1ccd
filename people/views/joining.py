from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from common.responses import redirect_back, refusal
from people import accounts, invitations
from people.access import MemberRequest
from people.forms import VisibilityForm
from people.tokens import digest


@never_cache
def join(request: HttpRequest, key: str) -> HttpResponse:
    invitation = invitations.usable().filter(digest=digest(key)).first()
    if not invitation:
        message = "It has been used, withdrawn or left too long. Log in, or ask for a new one."
        return refusal(request, 404, "This link no longer works", message)
    if not request.user.is_authenticated:
        request.session[invitations.SESSION_KEY] = invitation.digest
        return redirect("account_signup")
    if not invitation.makes_admin:
        messages.info(request, "You are a member already. That invitation is still unused.")
        return redirect("home")
    if request.method != "POST":
        return render(request, "people/become_admin.html")
    invitations.redeem(invitation=invitation, user=request.user)
    messages.success(request, "You are this site's admin.")
    return redirect("home")


@login_required
def welcome(request: MemberRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "people/welcome.html")
    form = VisibilityForm(request.POST)
    if not form.is_valid():
        return render(request, "people/welcome.html", {"form": form})
    accounts.update_settings(user=request.user, **form.cleaned_data)
    return redirect_back(request)


def reset_password(request: HttpRequest) -> HttpResponse:
    if settings.SENDS_MAIL:
        return allauth_views.password_reset(request)
    return render(request, "people/reset_without_mail.html")
