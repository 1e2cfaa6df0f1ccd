from django import template

from bookmarks.cards.facts import link_share

register = template.Library()
register.simple_tag(link_share)
