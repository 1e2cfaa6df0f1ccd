"""Quantities in the viewer's units, and times in their zone."""

from datetime import datetime

from django import template
from django.template import Context
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from races.board import notes
from races.core import units
from races.core.units import Units
from races.preferences import units_of

register = template.Library()
register.filter("units", units_of)
register.filter("notes", notes)


@register.filter
def clock(seconds: float | None) -> str:
    return "–" if seconds is None else units.clock(abs(seconds))


@register.filter
def distance(metres: float, using: Units) -> str:
    return using.distance(metres)


@register.filter
def span(metres: float, using: Units) -> str:
    return using.length(metres)


@register.filter
def speed(mps: float | None, using: Units) -> str:
    return using.speed(mps)


@register.filter
def pace(mps: float | None, using: Units) -> str:
    return using.pace(mps)


@register.filter
def rate(mps: float | None, using: Units) -> str:
    return using.rate(mps)


@register.filter
def percent_of(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}%"


@register.simple_tag(takes_context=True)
def when(context: Context, moment: datetime) -> SafeString:
    """On a first visit the server does not know the viewer's zone, so a script puts it right."""
    local, request = timezone.localtime(moment), context["request"]
    year = "" if local.year == timezone.localdate().year else " Y"
    known = "tz" in request.COOKIES or getattr(request.user, "time_zone", False)
    return format_html(
        '<time datetime="{}"{}>{}</time>',
        local.isoformat(timespec="seconds"),
        "" if known else " data-localise",
        dateformat.format(local, f"D j M{year}, H:i T"),
    )
