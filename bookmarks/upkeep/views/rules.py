from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from bookmarks.search.matching import Matches
from bookmarks.upkeep import bulk
from bookmarks.upkeep.forms import RuleForm
from bookmarks.upkeep.models import Action, Rule
from bookmarks.upkeep.rules import save_rule
from bookmarks.upkeep.views.edits import show_outcome
from common.forms import refusals_shown_on
from common.paging import page_by_number
from people.access import MemberRequest


@login_required
def rules(request: MemberRequest, pk: int | None = None) -> HttpResponse:
    own = Rule.objects.filter(owner=request.user)
    edited = get_object_or_404(own, pk=pk) if pk is not None else None
    initial = {"pattern": edited.pattern, "tag_names": edited.tags} if edited else {}
    form = RuleForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_shown_on(form):
            save_rule(owner=request.user, pk=pk, **form.cleaned_data)
            return redirect("rules")
    context = {"form": form, "edited": edited, "page": page_by_number(request, own, size=100)}
    return render(request, "upkeep/rules.html", context, status=400 if form.errors else 200)


@login_required
@require_POST
def delete(request: MemberRequest, pk: int) -> HttpResponse:
    rule = get_object_or_404(Rule, owner=request.user, pk=pk)
    rule.delete()
    messages.success(request, f"Deleted the rule that tagged {rule} with {rule.tags}.")
    return redirect("rules")


@login_required
@require_POST
def apply(request: MemberRequest) -> HttpResponse:
    ids = bulk.ids_of(Matches(request.user, archived=None))
    edit = bulk.edit_bookmarks(owner=request.user, action=Action.APPLY_RULES, ids=ids)
    return show_outcome(request, edit, "rules")
