from django import template
from django.conf import settings
from django.template import Context

from people import invitations, notifications
from people.models import Invitation

register = template.Library()


@register.simple_tag(takes_context=True)
def unread_count(context: Context) -> int:
    return notifications.unread(context["request"].user).count()


@register.simple_tag(takes_context=True)
def signup_policy(context: Context) -> str:
    return invitations.signup_policy(context["request"])


@register.simple_tag(takes_context=True)
def held_invitation(context: Context) -> Invitation | None:
    return invitations.held_by(context["request"])


@register.simple_tag
def has_admin() -> bool:
    return invitations.has_admin()


@register.simple_tag
def sends_mail() -> bool:
    return settings.SENDS_MAIL


@register.simple_tag
def has_facebook() -> bool:
    return bool(settings.FACEBOOK_APP_ID)
