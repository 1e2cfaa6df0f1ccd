"""The one way from a request to a race. What is hidden gives 404."""

from django.http import Http404, HttpRequest
from django.utils.crypto import constant_time_compare

from common.errors import Refused
from people.models import Viewer
from people.relationships import hidden_ids
from races.models import Race

LINKS_KEPT = 50


class NotOrganiser(Refused):
    status = 403


def race_for(request: HttpRequest, pk: int) -> Race:
    """A link that was opened is kept in the session; an API client passes `?invitation=`."""
    key = request.GET.get("invitation") or request.session.get("race_links", {}).get(str(pk), "")
    return visible_race(request.user, pk, key)


def visible_race(viewer: Viewer, pk: int, key: str = "") -> Race:
    races = Race.objects.filter(pk=pk).select_related("owner")
    if key:
        race = races.exclude(owner__in=hidden_ids(viewer)).first()
        if race and constant_time_compare(key, race.link_key):
            return race
    try:
        return races.visible_to(viewer).get()
    except Race.DoesNotExist:
        raise Http404 from None


def keep_link(request: HttpRequest, race: Race, key: str) -> None:
    links = [*request.session.get("race_links", {}).items(), (str(race.pk), key)]
    request.session["race_links"] = dict(links[-LINKS_KEPT:])


def require_organiser(user: Viewer, race: Race) -> None:
    if race.owner_id != user.pk:
        raise NotOrganiser("Only the race's organiser can do that.")
