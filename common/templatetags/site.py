"""Tags that every template has without loading them."""

from django import template
from django.template import Context

from common.responses import absolute_url

register = template.Library()


@register.simple_tag(takes_context=True)
def current(context: Context, *names: str) -> str:
    """`aria-current="{% current 'races' 'race' %}"` marks the link to the page being shown."""
    match = getattr(context.get("request"), "resolver_match", None)
    return "page" if match and match.url_name in names else "false"


@register.simple_tag(takes_context=True)
def absolute(context: Context, path: str) -> str:
    return absolute_url(path, context.get("request"))
