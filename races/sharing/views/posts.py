"""The preview, the public page of a post, and the cards."""

from base64 import b64encode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common.cards.drawing import draw_card
from common.cards.web import card_response
from common.paging import page_by_time
from people.access import MemberRequest
from races.access import race_for
from races.sharing import posts
from races.sharing.cards import card_of


@login_required
@never_cache
def share(request: MemberRequest, pk: int) -> HttpResponse:
    race = race_for(request, pk)
    if request.method == "POST":
        try:
            previewed = request.POST.get("preview", "")
            return redirect(posts.publish(user=request.user, race=race, previewed=previewed))
        except posts.StalePreview as stale:
            messages.warning(request, str(stale))
    facts, token = posts.preview(user=request.user, race=race)
    # Inside the page, because a card must have no address before its member says so.
    image = f"data:image/png;base64,{b64encode(draw_card(card_of(facts))).decode()}"
    context = {"race": race, "facts": facts, "token": token, "image": image}
    return render(request, "sharing/preview.html", context)


@require_safe
@never_cache
def post(request: HttpRequest, key: str) -> HttpResponse:
    post = posts.post_or_404(request.user, key)
    still_entered = post.facts.is_participant and post.race.entries.filter(user=post.owner).exists()
    context = {
        "post": post,
        "facts": post.facts,
        "share": posts.post_share(request, post),
        "runner": post.owner if still_entered else None,
    }
    return render(request, "sharing/post.html", context)


@require_safe
def post_card(request: HttpRequest, key: str) -> HttpResponse:
    return card_response(request, card_of(posts.post_or_404(request.user, key).facts))


@require_safe
def race_card(request: HttpRequest, pk: int) -> HttpResponse:
    return card_response(request, card_of(posts.public_facts(race_for(request, pk))))


@login_required
@require_safe
def mine(request: MemberRequest) -> HttpResponse:
    page = page_by_time(request, posts.own_posts(request.user), "created_at")
    return render(request, "sharing/posts.html", {"page": page})


@login_required
@require_POST
def withdraw(request: MemberRequest, key: str) -> HttpResponse:
    posts.withdraw(user=request.user, key=key)
    messages.success(request, "Withdrawn. If you shared it on Facebook, delete it there too.")
    return redirect("posts")
