"""The parts that sharing adds to a race's page."""

from typing import Any

from django import template
from django.http import HttpRequest

from people.facebook.graph import page_is_configured
from races.models import Race, Status
from races.sharing import comments, posts
from races.sharing.club_page import is_page_admin
from races.sharing.models import is_public
from races.sharing.subjects import Subject
from races.sharing.views.talk import talk_context

LATEST = 10

register = template.Library()
register.simple_tag(comments.can_delete)


@register.inclusion_tag("sharing/head.html")
def race_head(request: HttpRequest, race: Race) -> dict[str, Any]:
    # Facebook follows og:url, so it must name the address that was asked for.
    stage = request.GET.get("stage", "")
    path = posts.staged_path(race, stage) if stage in Status.values else race.get_absolute_url()
    return {"share": posts.race_share(request, race, path) if is_public(race) else None}


@register.inclusion_tag("sharing/race_aside.html")
def race_sharing(request: HttpRequest, race: Race) -> dict[str, Any]:
    return {
        "race": race,
        "user": request.user,
        "share": posts.race_share(request, race) if is_public(race) else None,
        "posts_to_page": page_is_configured() and is_page_admin(request.user),
    }


@register.inclusion_tag("sharing/talk.html")
def race_talk(request: HttpRequest, race: Race) -> dict[str, Any]:
    subject = Subject(race)
    latest = list(comments.comments_on(request.user, subject)[: LATEST + 1])
    return talk_context(request, subject) | {
        "request": request,
        "user": request.user,
        "comments": latest[:LATEST],
        "has_more": len(latest) > LATEST,
    }
