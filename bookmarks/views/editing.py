"""Adding and changing one bookmark."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from bookmarks import services, sharing
from bookmarks.cleaning import checked_url
from bookmarks.core.tags import typed_tags
from bookmarks.forms import BookmarkForm
from bookmarks.models import Bookmark
from bookmarks.search.matching import Scope
from bookmarks.selectors import saved_bookmark
from bookmarks.upkeep import bulk
from bookmarks.upkeep.models import Action
from bookmarks.upkeep.views.edits import show_outcome
from bookmarks.views.rows import rows_for
from common.errors import Refused
from common.forms import refusals_shown_on
from common.responses import redirect_back, return_address
from people.access import MemberRequest

_CHANGES = {
    "archive": {"is_archived": True},
    "unarchive": {"is_archived": False},
    "read": {"unread": False},
}


@login_required
def new(request: MemberRequest) -> HttpResponse:
    if request.method != "POST":
        offered = {
            name: request.GET.get(name, "") for name in ("url", "title", "description", "notes")
        }
        offered |= {
            "tag_names": request.GET.get("tags", ""),
            "visibility": request.user.default_visibility,
        }
        if saved := _already_saved(request, offered["url"]):
            return _form_page(request, BookmarkForm(initial=_merged(saved, offered)), saved, True)
        return _form_page(request, BookmarkForm(initial=offered))
    form = BookmarkForm(request.POST)
    if form.is_valid():
        if saved := _already_saved(request, form.cleaned_data["url"]):
            # Saving now would overwrite what the member has not seen.
            typed = form.cleaned_data | {"tag_names": request.POST.get("tags", "")}
            return _form_page(request, BookmarkForm(initial=_merged(saved, typed)), saved, True)
        with refusals_shown_on(form):
            services.save_bookmark(owner=request.user, **form.cleaned_data)
            return _saved(request)
    return _form_page(request, form)


@login_required
def edit(request: MemberRequest, pk: int) -> HttpResponse:
    bookmark = get_object_or_404(Bookmark, owner=request.user, pk=pk)
    form = BookmarkForm(request.POST or None, initial=_fields_of(bookmark))
    if form.is_valid():
        with refusals_shown_on(form):
            services.edit_bookmark(owner=request.user, pk=pk, **form.cleaned_data)
            return _saved(request)
    return _form_page(request, form, bookmark)


@login_required
@require_POST
def act(request: MemberRequest) -> HttpResponse:
    """A list's buttons. Each is named for its action, and its value is the bookmark's id."""
    actions = (*_CHANGES, "delete", "restore", "save")
    action = next((name for name in actions if name in request.POST), "")
    value = request.POST.get(action, "")
    if not (value.isdecimal() and len(value) < 19):
        raise Http404
    pk = int(value)
    if action == "delete":
        deletion = bulk.edit_bookmarks(owner=request.user, action=Action.DELETE, ids=[pk])
        if "HX-Request" not in request.headers:
            return show_outcome(request, deletion, "bookmarks")
        return _as_row(pk, render(request, "upkeep/binned_row.html", {"pk": pk}))
    if action == "restore":
        bulk.edit_bin(owner=request.user, action=Action.RESTORE, ids=[pk])
        shown = list(Bookmark.objects.filter(owner=request.user, pk=pk))
    elif action == "save":
        sharing.save_to_mine(user=request.user, pk=pk)
        shown = list(Bookmark.objects.visible_to(request.user).filter(pk=pk))
    else:
        shown = [services.edit_bookmark(owner=request.user, pk=pk, **_CHANGES[action])]
    if "HX-Request" not in request.headers:
        return redirect_back(request, "bookmarks")
    rows = rows_for(request.user, shown, scope=Scope.EVERYONE if action == "save" else Scope.MINE)
    context = {"rows": rows, "selecting": "selecting" in request.POST}
    return _as_row(pk, render(request, "bookmarks/rows.html#items", context))


def _as_row(pk: int, response: HttpResponse) -> HttpResponse:
    response["HX-Retarget"], response["HX-Reswap"] = f"#b{pk}", "outerHTML"
    return response


@login_required
@require_POST
def save_to_mine(request: MemberRequest, pk: int) -> HttpResponse:
    bookmark = sharing.save_to_mine(user=request.user, pk=pk)
    messages.success(request, f"Saved “{bookmark}”.")
    return redirect_back(request, "bookmarks")


def _already_saved(request: MemberRequest, url: str) -> Bookmark | None:
    try:
        return saved_bookmark(request.user, checked_url(url))
    except Refused:
        return None


def _fields_of(bookmark: Bookmark) -> dict[str, Any]:
    fields = {name: getattr(bookmark, name) for name in BookmarkForm.base_fields}
    return fields | {"tag_names": f"{bookmark.tags} " if bookmark.tags else ""}


def _merged(saved: Bookmark, offered: dict[str, Any]) -> dict[str, Any]:
    """What is saved, with whatever is new in the offer added, for the member to look over."""
    fields = _fields_of(saved)
    fields["title"] = saved.title or offered["title"]
    fields["tag_names"] = " ".join(typed_tags(f"{saved.tags} {offered['tag_names']}"))
    for name in ("description", "notes"):
        if offered[name] not in fields[name]:
            fields[name] = f"{fields[name]}\n\n{offered[name]}".strip()
    return fields


def _closes(request: MemberRequest) -> bool:
    return "auto_close" in request.GET or "auto_close" in request.POST


def _form_page(
    request: MemberRequest,
    form: BookmarkForm,
    bookmark: Bookmark | None = None,
    found: bool = False,
) -> HttpResponse:
    back = return_address(request)
    context = {
        "form": form,
        "bookmark": bookmark,
        "already_saved": found,
        "auto_close": _closes(request),
        "next": "" if request.path in back else back,
    }
    return render(request, "bookmarks/form.html", context, status=400 if form.errors else 200)


def _saved(request: MemberRequest) -> HttpResponse:
    if _closes(request):
        return render(request, "bookmarks/saved.html")
    messages.success(request, "Saved.")
    return (
        redirect_back(request, "bookmarks") if request.POST.get("next") else redirect("bookmarks")
    )
