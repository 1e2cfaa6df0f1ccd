from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from bookmarks.selectors import library_of
from common.forms import refusals_shown_on
from common.responses import redirect_back
from people.access import MemberRequest
from recommender import services
from recommender.core.reasons import quoted
from recommender.feedback import count_shown
from recommender.forms import TasteForm
from recommender.models import PAGE_KINDS, Kind, Taste
from recommender.selectors.friends import friend_suggestions
from recommender.selectors.pages import page_suggestions
from recommender.selectors.similar import similar_pages
from recommender.selectors.stored import taste_of
from recommender.tags.selectors import member_topics, site_topics

PAGES_SHOWN = 20
PEOPLE_SHOWN = 5
SIMILAR_SHOWN = 6
OWN_TOPICS_SHOWN = 6
TOPICS_OFFERED = 16
ON_A_PAGE_OF_THEIR_OWN = 30


@login_required
def discover(request: MemberRequest) -> HttpResponse:
    user, taste = request.user, taste_of(request.user)
    pages, people = page_suggestions(user, PAGES_SHOWN), friend_suggestions(user, PEOPLE_SHOWN)
    count_shown(Kind.PAGE, len(pages))
    count_shown(Kind.FRIEND, len(people))
    context = {
        "pages": pages,
        "kind": Kind.PAGE,
        "people": people,
        "taste": taste,
        "own_topics": member_topics(user, OWN_TOPICS_SHOWN),
        "is_new": not (taste.topics or library_of(user).size),
        "form": None if pages else _taste_form(taste),
    }
    return render(request, "recommender/discover.html", context)


@login_required
def topics(request: MemberRequest) -> HttpResponse:
    form = _taste_form(taste_of(request.user), request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_shown_on(form):
            services.set_taste(user=request.user, **form.cleaned_data)
            return redirect("discover")
    status = 400 if form.is_bound else 200
    return render(request, "recommender/topics.html", {"form": form}, status=status)


@login_required
@vary_on_headers("HX-Request")
def people(request: MemberRequest) -> HttpResponse:
    found = friend_suggestions(request.user, _room(request, PEOPLE_SHOWN))
    count_shown(Kind.FRIEND, len(found))
    return _page_or_fragment(request, "people", {"people": found})


@vary_on_headers("HX-Request")
def more_like_this(request: HttpRequest, page: int) -> HttpResponse:
    found = similar_pages(request.user, page, _room(request, SIMILAR_SHOWN))
    if request.user.is_authenticated:  # Visitors and crawlers could accept nothing.
        count_shown(Kind.SIMILAR, len(found))
    context = {"pages": found, "kind": Kind.SIMILAR, "page": page}
    return _page_or_fragment(request, "similar", context)


@login_required
@require_POST
def answer_friend(request: MemberRequest, username: str, action: str) -> HttpResponse:
    if action not in services.FRIEND_ACTIONS:
        raise Http404
    member = services.answer_friend(user=request.user, username=username, action=action)
    outcome = {
        "befriend": f"You and {member.name} are now friends."
        if getattr(member, "is_friend", False)
        else f"You asked {member.name} to be your friend.",
        "follow": f"You now follow {member.name}.",
        "dismiss": f"{member.name} will not be suggested again.",
    }
    return _answered(request, action, outcome.get(action, ""), {"member": member})


@login_required
@require_POST
def answer_page(request: MemberRequest, kind: str, pk: int, action: str) -> HttpResponse:
    if kind not in PAGE_KINDS or action not in services.PAGE_ACTIONS:
        raise Http404
    bookmark = services.answer_page(user=request.user, pk=pk, action=action, kind=Kind(kind))
    title = quoted(str(bookmark))
    outcome = {"save": f"Saved {title}.", "dismiss": f"Dismissed {title}. Expect fewer like it."}
    return _answered(request, action, outcome.get(action, ""), {"bookmark": bookmark, "kind": kind})


def _taste_form(taste: Taste, data: Any = None) -> TasteForm:
    return TasteForm(data, taste=taste, offered=site_topics(TOPICS_OFFERED))


def _is_fragment(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _room(request: HttpRequest, in_fragment: int) -> int:
    return in_fragment if _is_fragment(request) else ON_A_PAGE_OF_THEIR_OWN


def _page_or_fragment(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    part = "#fragment" if _is_fragment(request) else ""
    return render(request, f"recommender/{name}.html{part}", context)


def _answered(
    request: HttpRequest, action: str, outcome: str, context: dict[str, Any]
) -> HttpResponse:
    if not _is_fragment(request):
        messages.success(request, outcome or "It may be suggested again.")
        return redirect_back(request, "discover")
    if action == "restore":
        return HttpResponseClientRefresh()
    context |= {"action": action, "outcome": outcome}
    return render(request, "recommender/answered.html", context)
