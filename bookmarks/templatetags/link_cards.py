from typing import Any

from django import template
from django.template import Context

from bookmarks.cards import facts
from common.cards.web import Share

register = template.Library()


@register.simple_tag(takes_context=True)
def link_share(context: Context, page: int) -> Share:
    """A page asks twice, for its head and for its buttons, so the answer is kept for the render."""
    kept: Any = context.render_context.dicts[0]
    if (link_share, page) not in kept:
        kept[link_share, page] = facts.link_share(context["request"], page)
    return kept[link_share, page]
