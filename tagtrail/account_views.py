from allauth.account.decorators import reauthentication_required
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import OpenApiTypes, extend_schema

from common.errors import Refused
from common.forms import refusals_shown_on
from people.access import MemberApiRequest, MemberRequest, member_api_view
from people.models import User
from tagtrail.accounts import all_data
from tagtrail.tasks import close_account


class DeleteForm(forms.Form):
    username = forms.CharField(
        label="Type your username to confirm", widget=forms.TextInput({"autocomplete": "off"})
    )


def _download(user: User) -> FileResponse:
    return FileResponse(
        all_data(user), as_attachment=True, filename=f"tagtrail-{user.username}.zip"
    )


@login_required
@never_cache
def takeout(request: MemberRequest) -> FileResponse:
    return _download(request.user)


@extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
@member_api_view(["GET"])
def api_takeout(request: MemberApiRequest) -> FileResponse:
    """All your data, as a ZIP of JSON files."""
    return _download(request.user)


@login_required
@reauthentication_required(allow_get=True)
def delete_account(request: MemberRequest) -> HttpResponse:
    form = DeleteForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            if form.cleaned_data["username"].lower() != request.user.username.lower():
                raise Refused(f"Your username is {request.user.username}.", field="username")
            close_account(request.user)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    return render(request, "tagtrail/delete_account.html", {"form": form})
