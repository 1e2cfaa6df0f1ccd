"""Offering a public page to other sites: its Open Graph facts, its card and the Share Dialog."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from common.cards.artwork import HEIGHT, WIDTH
from common.cards.drawing import Card, draw_card
from common.limits import client_address, spend
from common.responses import absolute_url

CARD_RATE = "600/min"


@dataclass(frozen=True)
class Share:
    """What `sharing/head.html` and `sharing/buttons.html` show."""

    url: str
    title: str
    description: str
    image_url: str
    image_path: str
    image_alt: str
    width: int = WIDTH
    height: int = HEIGHT

    @property
    def app_id(self) -> str:
        return settings.FACEBOOK_APP_ID

    @property
    def dialog_url(self) -> str:
        """With no text of ours, as Meta's policy frowns on it, and no counting on a return trip."""
        if not self.app_id:
            return f"{settings.FACEBOOK_WEB_URL}/sharer/sharer.php?{urlencode({'u': self.url})}"
        query = urlencode({"app_id": self.app_id, "href": self.url, "display": "page"})
        return f"{settings.FACEBOOK_WEB_URL}/dialog/share?{query}"

    @property
    def is_local(self) -> bool:
        return settings.LOCAL_ONLY


def share_of(
    request: HttpRequest, *, path: str, title: str, description: str, card: Card, card_path: str
) -> Share:
    # Facebook keeps an image by its address, so another picture needs another address.
    image_path = f"{card_path}?v={card.digest}"
    return Share(
        url=absolute_url(path, request),
        title=title,
        description=description,
        image_url=absolute_url(image_path, request),
        image_path=image_path,
        image_alt=f"{card.lead}: {card.title}",
    )


def card_response(request: HttpRequest, card: Card) -> HttpResponse:
    """Whatever `?v=` says, or older posts would go blank. Every reuse is checked with us, since
    what is public now may not be tomorrow."""
    response = get_conditional_response(request, etag=f'"{card.digest}"')
    if response is None:
        spend("cards", client_address(request), CARD_RATE)
        response = HttpResponse(draw_card(card), content_type="image/png")
    response["ETag"], response["Cache-Control"] = f'"{card.digest}"', "private, no-cache"
    return response
