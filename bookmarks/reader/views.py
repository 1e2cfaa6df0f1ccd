from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST
from markdown_it import MarkdownIt

from bookmarks.models import Bookmark, PageText
from bookmarks.reader import selectors, services
from bookmarks.reader.core.verdicts import State
from bookmarks.reader.forms import ConsentForm
from bookmarks.reader.models import STATES
from bookmarks.reader.moving import follow_move
from common.errors import Refused
from common.paging import page_by_number
from common.responses import redirect_back
from people.access import MemberRequest

WORDS_A_MINUTE = 230

# A stranger wrote the text, so it gets no links, images or markup of its own.
_markdown = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"])


@login_required
def read(request: MemberRequest, pk: int) -> HttpResponse:
    bookmark = get_object_or_404(Bookmark, owner=request.user, pk=pk)
    context = {
        "bookmark": bookmark,
        "check": selectors.check_of(bookmark),
        "is_on": settings.FETCH_PAGES,
    }
    if stored := PageText.objects.filter(pk=pk).first():
        context |= {
            "article": _article(stored.text, bookmark.title),
            "fetched_at": stored.fetched_at,
            "minutes": len(stored.text.split()) // WORDS_A_MINUTE + 1,
        }
    return render(request, "reader/read.html", context)


def _article(text: str, title: str) -> str:
    first, _, rest = text.partition("\n")
    repeats_title = first.startswith("# ") and first[2:].strip() in title
    tokens = _markdown.parse(rest if repeats_title else text)
    for token in tokens:
        token.attrs.pop("style", None)
        if token.tag == "h1":
            token.tag = "h2"
    return mark_safe(_markdown.renderer.render(tokens, _markdown.options, {}))


@login_required
def page_text(request: MemberRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    form = ConsentForm(sent, instance=selectors.consent_of(request.user))
    if form.is_valid():
        services.set_consent(owner=request.user, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("page_text")
    counts = selectors.state_counts(request.user)
    context = {
        "form": form,
        "is_on": settings.FETCH_PAGES,
        "total": sum(counts.values()),
        "visited": sum(counts.values()) - counts[State.WAITING],
        "states": [
            (state, STATES[state], count, state in selectors.TROUBLES)
            for state, count in counts.items()
            if count
        ],
    }
    return render(request, "reader/page_text.html", context)


@login_required
def dead_links(request: MemberRequest) -> HttpResponse:
    state = request.GET.get("state", "")
    if state not in selectors.TROUBLES:
        state = State.DEAD
    counts = selectors.state_counts(request.user)
    context = {
        "state": state,
        "troubles": [(trouble.value, counts[trouble]) for trouble in selectors.TROUBLES],
        "page": page_by_number(request, selectors.checks_of(request.user).filter(state=state)),
        "consent": selectors.consent_of(request.user),
    }
    return render(request, "reader/dead_links.html", context)


@login_required
@require_POST
def mend(request: MemberRequest, pk: int) -> HttpResponse:
    """The pressed button names the remedy."""
    try:
        if "follow" in request.POST:
            moved = follow_move(owner=request.user, pk=pk)
            messages.success(request, f"The address is now {moved.url}")
            if request.POST["follow"] == "link":
                return redirect("link", moved.page)
        elif "trust" in request.POST:
            services.trust_link(owner=request.user, pk=pk)
            messages.success(request, "Marked as working. It will not be checked again.")
        else:
            services.fetch_again(owner=request.user, pk=pk)
            messages.success(request, "The page will be fetched in a moment.")
    except Refused as refused:
        messages.error(request, str(refused))
    return redirect_back(request, "dead_links")
