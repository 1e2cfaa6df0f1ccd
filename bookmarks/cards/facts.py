"""What a link's page tells other sites. It comes from public bookmarks alone."""

from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.text import Truncator

from bookmarks.selectors import common_tags, public_bookmarks
from common.cards.artwork import PAPER
from common.cards.drawing import Card
from common.cards.web import Share, share_of
from common.core.text import one_line
from people.models import Viewer

TAGS_AMONG, TAGS_SHOWN = 200, 4


def link_card(viewer: Viewer, page: int) -> Card:
    savers = public_bookmarks(viewer).filter(page=page).order_by("owner")
    if not (first := savers.first()):
        raise Http404
    count = savers.count()
    tags = common_tags(savers.values_list("tags", flat=True)[:TAGS_AMONG], TAGS_SHOWN)
    figures = [("From", first.host), ("Tagged", " ".join(f"#{tag.name}" for tag in tags))]
    return Card(
        palette=PAPER,
        badge="Bookmark",
        lead="Worth a look",
        title=Truncator(one_line(str(first))).chars(300),
        detail=Truncator(one_line(first.description)).chars(300),
        medal=f"{count:,}",
        medal_caption="saved it",
        figures=tuple((label, Truncator(value).chars(44)) for label, value in figures if value),
    )


def link_share(request: HttpRequest, page: int) -> Share:
    card = link_card(request.user, page)
    figures = " · ".join(f"{label} {value}" for label, value in card.figures)
    return share_of(
        request,
        path=reverse("link", args=[page]),
        title=card.title,
        description=card.detail or figures or "A public bookmark.",
        card=card,
        card_path=reverse("link_card", args=[page]),
    )
