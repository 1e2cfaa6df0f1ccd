from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from bookmarks.core.tags import MAX_TAGS, lineage, normal_tag, typed_tags
from bookmarks.search.matching import Scope
from bookmarks.upkeep import tags
from bookmarks.upkeep.forms import RenameForm
from bookmarks.upkeep.views.edits import show_outcome
from bookmarks.views.rows import tag_path
from common.forms import refusals_shown_on
from common.paging import page_by_number
from common.responses import return_address
from people.access import MemberRequest


@login_required
def browse(request: MemberRequest) -> HttpResponse:
    under, text = normal_tag(request.GET.get("under", "")), request.GET.get("q", "")
    by_name = request.GET.get("sort") == "name"
    found = tags.branches(request.user, under=under, containing=text, by_name=by_name)
    page = page_by_number(request, found, size=MAX_TAGS)
    start = len(under) + 1 if under else 0
    context = {
        "page": page,
        "rows": [(it, it["path"][start:], tag_path(it["path"], Scope.MINE)) for it in page.items],
        "trail": [(name, name.rpartition("/")[2]) for name in lineage(under) if name],
        "under": under,
        "q": text,
        "by_name": by_name,
    }
    return render(request, "upkeep/tags.html", context)


@login_required
def rename(request: MemberRequest) -> HttpResponse:
    if not (names := _chosen(request)):
        return _none_chosen(request)
    form = RenameForm(request.POST or None, initial={"into": names[0]})
    if form.is_valid():
        with refusals_shown_on(form):
            edit = tags.rename_tags(owner=request.user, names=names, **form.cleaned_data)
            return show_outcome(request, edit, "tags")
    context = _context(request, names) | {"form": form}
    return render(request, "upkeep/tag_rename.html", context, status=400 if form.errors else 200)


@login_required
def delete(request: MemberRequest) -> HttpResponse:
    if not (names := _chosen(request)):
        return _none_chosen(request)
    if request.method == "POST":
        edit = tags.delete_tags(owner=request.user, names=names, nested="nested" in request.POST)
        return show_outcome(request, edit, "tags")
    return render(request, "upkeep/tag_delete.html", _context(request, names))


def _chosen(request: MemberRequest) -> list[str]:
    return typed_tags(" ".join((request.POST or request.GET).getlist("names")))


def _none_chosen(request: MemberRequest) -> HttpResponse:
    messages.error(request, "Tick some tags first.")
    return redirect("tags")


def _context(request: MemberRequest, names: list[str]) -> dict[str, object]:
    return {
        "names": names,
        "nested": len(set(tags.family(request.user, names)) - set(names)),
        "next": return_address(request) or reverse("tags"),
    }
