from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST
from rest_framework.serializers import Serializer

from bookmarks.core.query import tag_query
from common.errors import Refused
from common.responses import redirect_back
from people.access import MemberRequest
from recommender import feedback
from recommender.core.tags.map_layout import lay_out
from recommender.feedback import Kind
from recommender.tags import selectors
from recommender.tags.inputs import TAG_KINDS, DraftQuery, RelatedQuery, TagFeedbackSerializer

IN_THE_FORM = 6


def _read(shape: type[Serializer], data: QueryDict) -> dict[str, Any]:
    serializer = shape(data=data)
    if not serializer.is_valid():
        field, problems = next(iter(serializer.errors.items()))
        raise Refused(f"{field}: {problems[0]}")
    return serializer.validated_data


@require_GET
@login_required
def suggested_tags(request: MemberRequest) -> HttpResponse:
    draft = _read(DraftQuery, request.GET)
    draft["limit"] = IN_THE_FORM
    found = selectors.suggested_tags(request.user, **draft)
    feedback.count_tags_shown(request.user, (suggestion.tag for suggestion in found))
    return render(request, "tags/suggested.html", {"suggestions": found})


@require_POST
@login_required
def accept_tag(request: MemberRequest) -> HttpResponse:
    feedback.count_accepted(Kind.TAG)
    return HttpResponse(status=204)


@require_GET
def related_tags(request: HttpRequest) -> HttpResponse:
    query = _read(RelatedQuery, request.GET)
    found = selectors.related(request.user, **query)
    if request.user.is_authenticated:
        feedback.count_shown(Kind.RELATED_TAG, len(found))
    search = request.GET.get("q") or " ".join(map(tag_query, query["tags"]))
    groups: dict[str, list[tuple[selectors.Related, str]]] = {}
    for offer in found:
        # A tag is searched for where it was found, or the search could come up empty.
        scope = "mine" if offer.is_own else "everyone"
        link = urlencode({"q": f"{search} {tag_query(offer.tag)}", "scope": scope})
        caption = "Used together in your library" if offer.is_own else offer.reason
        groups.setdefault(caption, []).append((offer, link))
    return render(request, "tags/related.html", {"groups": list(groups.items())})


@require_GET
def open_related(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        feedback.count_accepted(Kind.RELATED_TAG)
    return redirect(f"{reverse('bookmarks')}?{request.GET.urlencode()}")


@require_GET
@login_required
def tag_merges(request: MemberRequest) -> HttpResponse:
    found = selectors.merges(request.user)
    feedback.count_shown(Kind.MERGE, len(found))
    return render(request, "tags/merges.html", {"merges": found})


@require_POST
@login_required
def accept_merge(request: MemberRequest) -> HttpResponse:
    """Counts it, and hands the form on to the page that renames tags."""
    feedback.count_accepted(Kind.MERGE)
    return redirect("tag_rename", preserve_request=True)


@require_POST
@login_required
def dismiss(request: MemberRequest) -> HttpResponse:
    what = _read(TagFeedbackSerializer, request.GET)
    feedback.dismiss(user=request.user, **what)
    return render(request, "tags/dismissed.html", what)


@require_POST
@login_required
def restore(request: MemberRequest) -> HttpResponse:
    what = _read(TagFeedbackSerializer, request.GET)
    feedback.restore(user=request.user, **what)
    if "HX-Request" in request.headers:
        return render(request, "tags/dismissed.html", what | {"restored": True})
    return redirect_back(request, "tag_map")


@require_GET
def tag_map(request: HttpRequest) -> HttpResponse:
    """The public map; a member's own if they ask for it, or if there is no public one."""
    user, scope = request.user, request.GET.get("scope")
    topics = [] if scope == "mine" and user.is_authenticated else selectors.topics_of_site()
    context: dict[str, Any] = {"scope": "everyone"}
    if user.is_authenticated:
        if not topics and scope != "everyone":
            context["scope"], topics = "mine", selectors.topics_of_member(user)
        context["dismissals"] = [
            (kind, key) for kind in TAG_KINDS for key in sorted(feedback.dismissed(user, kind))
        ]
    context["topics"] = [[(name, tag_query(name), uses) for name, uses in t.tags] for t in topics]
    context["map"] = topics and lay_out(topics)
    return render(request, "tags/map.html", context)
