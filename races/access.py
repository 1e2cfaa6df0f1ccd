"""The one way from a request to a race. What is hidden gives 404."""

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest
from django.utils.crypto import constant_time_compare

from common.compiled import Compiled
from common.errors import Refused
from people.models import User, Viewer
from people.relationships import hidden_ids
from races.models import Race

LINKS_KEPT = 50

_for_member = Compiled(lambda pk, user: Race.objects.filter(pk=pk).visible_to(User(pk=user)))
_for_visitor = Compiled(lambda pk: Race.objects.filter(pk=pk).visible_to(AnonymousUser()))


class Forbidden(Refused):
    status = 403


def race_for(request: HttpRequest, pk: int) -> Race:
    """A link that was opened is kept in the session; an API client passes `?invitation=`."""
    key = request.GET.get("invitation") or request.session.get("race_links", {}).get(str(pk), "")
    return visible_race(request.user, pk, key)


def visible_race(viewer: Viewer, pk: int, key: str = "") -> Race:
    race = _for_member.first(pk, viewer.pk) if viewer.pk else _for_visitor.first(pk)
    if key and not race:
        linked = Race.objects.filter(pk=pk).exclude(owner__in=hidden_ids(viewer)).first()
        race = linked if linked and constant_time_compare(key, linked.link_key) else None
    if not race:
        raise Http404
    return race


def keep_link(request: HttpRequest, race: Race, key: str) -> None:
    links = [*request.session.get("race_links", {}).items(), (str(race.pk), key)]
    request.session["race_links"] = dict(links[-LINKS_KEPT:])


def require_organiser(user: Viewer, race: Race) -> None:
    if race.owner_id != user.pk:
        raise Forbidden("Only the race's organiser can do that.")
