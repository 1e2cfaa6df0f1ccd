"""Bulk edits from a list, their progress, and the bin."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from bookmarks.search.matching import search
from bookmarks.upkeep import bulk
from bookmarks.upkeep.bin import KEPT_FOR
from bookmarks.upkeep.forms import BulkForm
from bookmarks.upkeep.models import Action, Binned, BulkEdit
from common.errors import Refused
from common.paging import page_by_time
from common.responses import redirect_back, return_address
from people.access import MemberRequest


def show_outcome(request: MemberRequest, edit: BulkEdit, default: str) -> HttpResponse:
    """Back to where the member came from, by way of a progress page if the edit is large."""
    back = return_address(request) or reverse(default)
    if not edit.is_finished:
        return redirect(f"{reverse('bulk_edit', args=[edit.pk])}?{urlencode({'next': back})}")
    context = {"edit": edit, "next": back}
    messages.success(request, render_to_string("upkeep/outcome.html", context, request))
    return redirect(back)


def _chosen_ids(request: MemberRequest) -> list[int]:
    return [int(pk) for pk in request.POST.getlist("ids") if pk.isdecimal() and len(pk) < 19]


@login_required
@require_POST
def edit_many(request: MemberRequest) -> HttpResponse:
    form = BulkForm(request.POST)
    try:
        if not form.is_valid():
            raise Refused("Choose what to do with them.")
        sent = form.cleaned_data
        ids = _chosen_ids(request)
        if sent["everything"]:
            ids = bulk.ids_of(search(request.user, sent["q"]))
        if not ids:
            raise Refused("Select some bookmarks first.")
        edit = bulk.edit_bookmarks(
            owner=request.user, action=sent["action"], ids=ids, tag_names=sent["tag_names"]
        )
    except Refused as refused:
        messages.error(request, str(refused))
        return redirect_back(request, "bookmarks")
    return show_outcome(request, edit, "bookmarks")


@login_required
def progress(request: MemberRequest, pk: UUID) -> HttpResponse:
    edit = get_object_or_404(BulkEdit.objects.defer("ids"), owner=request.user, pk=pk)
    context = {"edit": edit, "next": return_address(request) or reverse("bookmarks")}
    part = "#state" if "HX-Request" in request.headers else ""
    return render(request, f"upkeep/progress.html{part}", context)


@login_required
def bin_page(request: MemberRequest) -> HttpResponse:
    binned = Binned.objects.filter(owner=request.user)
    context = {
        "page": page_by_time(request, binned.defer("attached", "notes"), "deleted_at"),
        "count": binned.count(),
        "days": KEPT_FOR.days,
    }
    return render(request, "upkeep/bin.html", context)


@login_required
@require_POST
def restore(request: MemberRequest) -> HttpResponse:
    ids = None if "everything" in request.POST else _chosen_ids(request)
    deletion = None
    with suppress(ValueError):
        deletion, ids = UUID(request.POST.get("deletion", "")), None
    edit = bulk.edit_bin(owner=request.user, action=Action.RESTORE, ids=ids, deletion=deletion)
    return show_outcome(request, edit, "bin")


@login_required
def purge(request: MemberRequest) -> HttpResponse:
    """Asks first. Without ids it empties the bin."""
    ids = _chosen_ids(request) if "ids" in request.POST else None
    if "confirmed" in request.POST:
        edit = bulk.edit_bin(owner=request.user, action=Action.PURGE, ids=ids)
        return show_outcome(request, edit, "bin")
    binned = Binned.objects.filter(owner=request.user)
    doomed = binned if ids is None else binned.filter(pk__in=ids)
    context = {"ids": request.POST.getlist("ids"), "count": doomed.count(), "first": doomed.first()}
    return render(request, "upkeep/purge.html", context)
