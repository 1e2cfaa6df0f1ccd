from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from bookmarks.reader.models import Consent
from bookmarks.selectors import library_of
from bookmarks.transfer import services
from bookmarks.transfer.exporting import export_response
from bookmarks.transfer.forms import ImportForm
from bookmarks.transfer.models import Import, Outcome
from bookmarks.transfer.tasks import advance
from common.forms import refusals_shown_on
from common.paging import page_by_number, page_by_time
from people.access import MemberRequest


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def import_page(request: MemberRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with refusals_shown_on(form):
            file, keep = form.cleaned_data["file"], form.cleaned_data["keep_visibility"]
            return redirect(
                services.upload_import(
                    owner=request.user, file=file, name=file.name, keep_visibility=keep
                )
            )
    page = page_by_time(request, request.user.imports.all(), "created_at", size=10)
    return render(request, "transfer/import.html", {"form": form, "page": page})


@login_required
@require_safe
def import_report(request: MemberRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(Import, owner=request.user, pk=pk)
    is_poll = "HX-Request" in request.headers
    if source.is_busy:
        interrupted = advance.rows().filter(key=str(pk), failures__gt=0).exists()
        template = "transfer/report.html#progress" if is_poll else "transfer/report.html"
        return render(request, template, {"source": source, "interrupted": interrupted})
    if is_poll:
        return HttpResponseClientRefresh()
    remarks = source.remarks.order_by("position", "pk")
    counts = dict(source.remarks.values_list("outcome").annotate(Count("pk")))
    if (outcome := request.GET.get("outcome")) in counts:
        remarks = remarks.filter(outcome=outcome)
    has_agreed = Consent.objects.filter(owner=request.user, fetches_imports=True).exists()
    context = {
        "source": source,
        "offers_fetching": settings.FETCH_PAGES and not has_agreed,
        "page": page_by_number(request, remarks, size=50),
        "outcomes": [(each, counts[each]) for each in Outcome if each in counts],
        "shown": outcome if outcome in counts else None,
    }
    return render(request, "transfer/report.html", context)


@login_required
@require_POST
def import_undo(request: MemberRequest, pk: int) -> HttpResponse:
    return redirect(services.undo_import(owner=request.user, pk=pk))


@login_required
@require_safe
def export_page(request: MemberRequest) -> HttpResponse:
    return render(request, "transfer/export.html", {"size": library_of(request.user).size})


@login_required
@require_safe
def export_file(request: MemberRequest, kind: str) -> StreamingHttpResponse:
    return export_response(request, owner=request.user, kind=kind)
