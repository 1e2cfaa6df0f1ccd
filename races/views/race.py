"""A race's page, and what a runner does on it."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from common.forms import refusals_shown_on
from common.paging import page_number
from common.responses import absolute_url, download
from people.access import MemberRequest
from people.models import User
from races import exports, selectors
from races.access import keep_link, race_for, visible_race
from races.board import Board, board_of, hidden_runners, masked
from races.forms import UploadForm
from races.graphic import field_dots, race_graphic
from races.models import Race
from races.preferences import units_of
from races.services import entering, results

ROWS = 25
MARGIN = timedelta(minutes=5)
REFRESH_MS, QUIET_REFRESH_MS = 1500, 15_000


@require_safe
def race(request: HttpRequest, pk: int) -> HttpResponse:
    race, viewer = race_for(request, pk), request.user
    board = board_of(race)
    context: dict[str, Any] = {
        "race": race,
        "entrants": len(board.rows),
        "is_full": len(board.rows) >= (race.max_participants or len(board.rows) + 1),
        "is_organiser": viewer.pk == race.owner_id,
        "phase": _phase(race),
        "page_number": page_number(request),
        "refresh_ms": REFRESH_MS if _is_moving(race) else QUIET_REFRESH_MS,
        "live": _live_parts(request, race, board),
    }
    if isinstance(viewer, User):
        context |= {
            "entry": race.entries.filter(user=viewer).first(),
            "friends": selectors.friends_in(race, viewer),
            "invitation": selectors.open_invitations(viewer).filter(race=race).first(),
            "can_invite": entering.can_invite(viewer, race),
            "rulings_due": sum(bool(row.flag and not row.ruling) for row in board.rows),
        }
    return render(request, "races/race.html", context)


@require_safe
def live(request: HttpRequest, pk: int) -> HttpResponse:
    race = race_for(request, pk)
    if request.GET.get("phase", _phase(race)) != _phase(race):
        return HttpResponseClientRefresh()
    return HttpResponse(_live_parts(request, race, board_of(race)))


def _phase(race: Race) -> str:
    """When this changes, the whole page is loaded again."""
    return "final" if race.is_final else f"{race.status}-{_is_moving(race):d}"


def _is_moving(race: Race) -> bool:
    """From just before the start until the last points have come in."""
    return race.starts_at - MARGIN <= timezone.now() <= race.ends_at + MARGIN


def _live_parts(request: HttpRequest, race: Race, board: Board) -> str:
    """The rank and the graphic. Spectators who would see the same share one rendering."""
    units, hidden = units_of(request.user), hidden_runners(request.user, race, board)
    me, number = board.by_user.get(request.user.pk or 0), page_number(request)

    def draw() -> str:
        rows = [masked(row, hidden) for row in board.rows[(number - 1) * ROWS : number * ROWS]]
        context = {
            "race": race,
            "units": units,
            "me": me,
            "rows": rows if not me or me in rows else [*rows, me],
            "previous": number - 1,
            "next": number + 1 if len(board.rows) > number * ROWS else 0,
            "dots": board.once("dots", lambda: field_dots(race, board)),
            "graphic": race_graphic(race, board, units, viewer_id=request.user.pk, hidden=hidden),
        }
        return render_to_string("races/live.html", context)

    return draw() if me else board.once((units, hidden, number, _phase(race)), draw)


@require_safe
def follow_link(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    race = visible_race(request.user, pk, key)
    if key == race.link_key:
        keep_link(request, race, key)
    return redirect(race)


@require_safe
def calendar(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    race = race_for(request, pk)
    url = absolute_url(race.get_absolute_url(), request)
    event = exports.calendar_file(race, url, units_of(request.user))
    return download(
        [event], name=_file_name(race, "ics"), content_type="text/calendar; charset=utf-8"
    )


@require_safe
def results_csv(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    race = race_for(request, pk)
    board = board_of(race)
    hidden = hidden_runners(request.user, race, board)
    chunks = exports.results_csv(
        [masked(row, hidden) for row in board.rows], units_of(request.user)
    )
    return download(chunks, name=_file_name(race, "csv"), content_type="text/csv; charset=utf-8")


def _file_name(race: Race, ending: str) -> str:
    return f"{slugify(race.name) or 'race'}.{ending}"


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "races/rules.html")


@login_required
@require_POST
def join(request: MemberRequest, pk: int) -> HttpResponse:
    race = race_for(request, pk)
    entering.join(user=request.user, race=race)
    messages.success(request, f"You are in {race.name}.")
    return redirect(race)


@login_required
@require_POST
def leave(request: MemberRequest, pk: int) -> HttpResponse:
    race = race_for(request, pk)
    entering.leave(user=request.user, race=race)
    messages.success(request, f"You have left {race.name}.")
    return redirect("races")


@login_required
@require_POST
def decline(request: MemberRequest, pk: int) -> HttpResponse:
    entering.decline(user=request.user, race=race_for(request, pk))
    return redirect("races")


@login_required
@require_POST
def begin_attempt(request: MemberRequest, pk: int) -> HttpResponse:
    race = race_for(request, pk)
    results.begin_attempt(user=request.user, race=race)
    messages.success(request, "Your clock starts with the next point from your phone.")
    return redirect(race)


@login_required
@require_POST
def use_live_track(request: MemberRequest, pk: int) -> HttpResponse:
    race = race_for(request, pk)
    results.use_live_track(user=request.user, race=race)
    return redirect(race)


@login_required
def upload(request: MemberRequest, pk: int) -> HttpResponse:
    race = race_for(request, pk)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        with refusals_shown_on(form):
            warning = results.upload(user=request.user, race=race, file=form.cleaned_data["file"])
            messages.success(request, f"Your file now stands for your race. {warning}")
            return redirect(race)
    return render(request, "races/upload.html", {"race": race, "form": form})
