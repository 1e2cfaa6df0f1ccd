"""Previewing, publishing and withdrawing race posts, and offering them to other sites."""

from dataclasses import asdict
from datetime import timedelta

from django.core import signing
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from common.cards.web import Share, share_of
from common.errors import Conflict
from common.limits import spend
from people.models import User, Viewer
from races.models import Race
from races.sharing.cards import card_of
from races.sharing.facts import Facts
from races.sharing.models import Post, is_public
from races.sharing.wording import member_facts, race_facts

POST_RATE = "60/hour"
PREVIEW_RATE = "120/min"
PREVIEW_LASTS = timedelta(minutes=10)


class StalePreview(Conflict):
    pass


def preview(*, user: User, race: Race) -> tuple[Facts, str]:
    """Stores nothing. The token publishes these very facts, though the race has moved on."""
    _require_shareable(race)
    spend("previews", user.pk, PREVIEW_RATE)
    facts = member_facts(user, race)
    return facts, signing.dumps(asdict(facts), salt=_salt(user, race))


def publish(*, user: User, race: Race, previewed: str = "") -> Post:
    """Publishing the same facts again gives the same post."""
    _require_shareable(race)
    facts = _previewed(user, race, previewed) if previewed else member_facts(user, race)
    spend("posts", user.pk, POST_RATE)
    post, _ = Post.objects.get_or_create(
        owner=user, race=race, digest=facts.digest, defaults={"frozen": asdict(facts)}
    )
    return post


def withdraw(*, user: User, key: str) -> None:
    get_object_or_404(user.race_posts, key=key).delete()


def post_or_404(viewer: Viewer, key: str) -> Post:
    return get_object_or_404(Post.objects.visible_to(viewer).select_related("race"), key=key)


def own_posts(user: User) -> QuerySet[Post]:
    """With those that are hidden for now, so that they too can be withdrawn."""
    shown = Post.objects.visible_to(user).filter(pk=OuterRef("pk"))
    return user.race_posts.annotate(is_shown=Exists(shown)).order_by("-created_at", "-pk")


def public_facts(race: Race) -> Facts:
    if not is_public(race):
        raise Http404
    return race_facts(race)


def post_share(request: HttpRequest, post: Post) -> Share:
    card_path = reverse("post_card", args=[post.key])
    return _share(request, post.facts, post.get_absolute_url(), card_path)


def race_share(request: HttpRequest, race: Race, path: str = "") -> Share:
    card_path = reverse("race_card", args=[race.pk])
    return _share(request, public_facts(race), path or staged_path(race, race.status), card_path)


def staged_path(race: Race, status: str) -> str:
    """Facebook remembers a page by its address, and would show "coming up" over the results."""
    return f"{race.get_absolute_url()}?stage={status}"


def _share(request: HttpRequest, facts: Facts, path: str, card_path: str) -> Share:
    return share_of(
        request,
        path=path,
        title=facts.title,
        description=facts.description,
        card=card_of(facts),
        card_path=card_path,
    )


def _require_shareable(race: Race) -> None:
    if not is_public(race):
        raise Conflict("Only a public race can be shared.")
    if race.cancelled:
        raise Conflict("This race is cancelled.")


def _previewed(user: User, race: Race, token: str) -> Facts:
    try:
        return Facts.thaw(signing.loads(token, salt=_salt(user, race), max_age=PREVIEW_LASTS))
    except signing.BadSignature:
        raise StalePreview("That preview is out of date. Check the new one.") from None


def _salt(user: User, race: Race) -> str:
    # An edit, the start or the cut-off voids the previews made before it.
    return f"race-post:{user.pk}:{race.pk}:{race.status}:{race.updated_at.timestamp()}"
