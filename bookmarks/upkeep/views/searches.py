from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from bookmarks.upkeep.forms import SearchForm
from bookmarks.upkeep.models import SavedSearch, Switch
from bookmarks.upkeep.searches import TAG_FIELDS, save_search
from common.forms import refusals_shown_on
from people.access import MemberRequest

# The form shows a bundle's filters as part of its search, so saving must not keep them twice.
_NO_FILTERS = dict.fromkeys(TAG_FIELDS, "") | dict.fromkeys(
    ("filter_unread", "filter_shared"), Switch.OFF.value
)


@login_required
def searches(request: MemberRequest, pk: int | None = None) -> HttpResponse:
    own = SavedSearch.objects.filter(owner=request.user)
    text = request.GET.get("q", "")
    initial = {"name": text[:60], "search": text, "scope": request.GET.get("scope")}
    if edited := get_object_or_404(own, pk=pk) if pk is not None else None:
        initial = {"name": edited.name, "search": edited.query, "scope": edited.scope}
    form = SearchForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_shown_on(form):
            saved = save_search(owner=request.user, pk=pk, **form.cleaned_data, **_NO_FILTERS)
            return redirect(f"{reverse('bookmarks')}?{saved.parameters}")
    context = {"form": form, "edited": edited, "searches": own}
    return render(request, "upkeep/searches.html", context, status=400 if form.errors else 200)


@login_required
@require_POST
def delete(request: MemberRequest, pk: int) -> HttpResponse:
    saved = get_object_or_404(SavedSearch, owner=request.user, pk=pk)
    saved.delete()
    messages.success(request, f"Deleted “{saved}”, which searched for {saved.query}")
    return redirect("saved_searches")
