from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import render

from common.forms import refusals_shown_on
from common.responses import redirect_back, return_address
from people import reports
from people.access import MemberRequest
from people.forms import ReportForm


@login_required
def report(request: MemberRequest) -> HttpResponse:
    try:
        pk = int(request.GET.get("id", ""))
    except ValueError:
        raise Http404 from None
    target = reports.target_or_404(request.user, request.GET.get("kind", ""), pk)
    form = ReportForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            reports.file_report(reporter=request.user, target=target, **form.cleaned_data)
            messages.success(request, "Thank you. A moderator will look at it.")
            return redirect_back(request)
    context = {"form": form, "target": target, "next": return_address(request) or "/"}
    return render(request, "people/report.html", context)
