from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from common.errors import Refused
from people.access import MemberRequest
from races.access import race_for
from races.sharing import club_page
from races.sharing.club_page import Kind, State


@login_required
def page_posts(request: MemberRequest, pk: int) -> HttpResponse:
    race = race_for(request, pk)
    club_page.require_page_admin(request.user)
    if request.method == "POST":
        kind, found = request.POST.get("kind", ""), request.POST.get("on_page")
        if kind not in Kind.values:
            raise Refused("Choose the announcement or the results.")
        if found:
            club_page.settle(user=request.user, race=race, kind=kind, is_on_page=found == "yes")
        else:
            club_page.ask(user=request.user, race=race, kind=kind)
        return redirect("race_page_posts", pk)
    rows = club_page.overview(race)
    is_busy = any(row.state in (State.WAITING, State.SENDING) for row in rows)
    context = {"race": race, "rows": rows, "is_busy": is_busy}
    return render(request, "sharing/page_posts.html", context)
