"""Finding, organising and entering races."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView, ListAPIView
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.shapes import validated
from common.errors import Refused
from common.responses import absolute_url
from people.access import MemberApiRequest, member_api_view
from people.models import User
from races import selectors
from races.access import race_for, require_organiser
from races.api import serializers as shapes
from races.api.serializers import RaceSerializer
from races.models import Invitation, Race
from races.services import entering, organising, results


def race_reply(request: MemberApiRequest, race: Race, status: int = 200) -> Response:
    race = selectors.with_counts(Race.objects.filter(pk=race.pk), request.user).get()
    return Response(RaceSerializer(race, context={"request": request}).data, status)


class Races(GenericAPIView):
    serializer_class = RaceSerializer

    @extend_schema(
        operation_id="races_list",
        parameters=[shapes.RaceQuery],
        responses=RaceSerializer(many=True),
    )
    def get(self, request: MemberApiRequest) -> Response:
        filters = validated(shapes.RaceQuery, request.query_params)
        page = self.paginate_queryset(selectors.search_races(request.user, **filters))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(responses={201: RaceSerializer})
    def post(self, request: MemberApiRequest) -> Response:
        race = organising.create_race(owner=request.user, **validated(RaceSerializer, request.data))
        return race_reply(request, race, 201)


class OneRace(APIView):
    serializer_class = RaceSerializer

    def get(self, request: MemberApiRequest, pk: int) -> Response:
        return race_reply(request, race_for(request, pk))

    def patch(self, request: MemberApiRequest, pk: int) -> Response:
        race, fields = race_for(request, pk), validated(RaceSerializer, request.data, partial=True)
        return race_reply(request, organising.edit_race(user=request.user, race=race, **fields))


@extend_schema(request=None, responses=RaceSerializer)
@member_api_view(["POST"])
def cancel(request: MemberApiRequest, pk: int) -> Response:
    return race_reply(
        request, organising.cancel_race(user=request.user, race=race_for(request, pk))
    )


@extend_schema(request=shapes.RepeatSerializer, responses={201: RaceSerializer})
@member_api_view(["POST"])
def repeat(request: MemberApiRequest, pk: int) -> Response:
    race, options = race_for(request, pk), validated(shapes.RepeatSerializer, request.data)
    try:
        fields = organising.next_edition(race, **options)
    except OverflowError:
        raise Refused("Check the year.", field="starts_at") from None
    return race_reply(request, organising.create_race(owner=request.user, **fields), 201)


@extend_schema(request=None, responses=RaceSerializer)
@member_api_view(["POST"])
def join(request: MemberApiRequest, pk: int) -> Response:
    """Joining shows your name and result to whoever can see the race. A full race gives 409."""
    race = race_for(request, pk)
    entering.join(user=request.user, race=race)
    return race_reply(request, race)


@extend_schema(request=None, responses=RaceSerializer)
@member_api_view(["POST"])
def leave(request: MemberApiRequest, pk: int) -> Response:
    race = race_for(request, pk)
    entering.leave(user=request.user, race=race)
    return race_reply(request, race)


class Invitations(APIView):
    @extend_schema(request=shapes.InviteSerializer, responses={204: None})
    def post(self, request: MemberApiRequest, pk: int) -> Response:
        """Invite or challenge friends."""
        race, fields = race_for(request, pk), validated(shapes.InviteSerializer, request.data)
        entering.invite(user=request.user, race=race, **fields)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: MemberApiRequest, pk: int) -> Response:
        """Decline your own invitation."""
        entering.decline(user=request.user, race=race_for(request, pk))
        return Response(status=204)


class MyInvitations(ListAPIView):
    serializer_class = shapes.RaceInvitationSerializer
    queryset = Invitation.objects.none()

    def get_queryset(self) -> QuerySet[Invitation]:
        return selectors.open_invitations(self.request.user)


class Link(APIView):
    """The link for clubmates. POST makes a new one, which revokes the old."""

    serializer_class = shapes.RaceLinkSerializer

    def get(self, request: MemberApiRequest, pk: int) -> Response:
        race = race_for(request, pk)
        require_organiser(request.user, race)
        url = absolute_url(race.link_path, request) if race.link_seed else None
        return Response({"url": url, "invitation": race.link_key or None})

    @extend_schema(request=None)
    def post(self, request: MemberApiRequest, pk: int) -> Response:
        organising.set_link(user=request.user, race=race_for(request, pk), on=True)
        return self.get(request, pk)

    def delete(self, request: MemberApiRequest, pk: int) -> Response:
        organising.set_link(user=request.user, race=race_for(request, pk), on=False)
        return Response(status=204)


class Runner(APIView):
    """For the organiser: enter a time by hand, rule on a result, or remove a runner."""

    @extend_schema(request=shapes.DecisionSerializer, responses={204: None})
    def patch(self, request: MemberApiRequest, pk: int, username: str) -> Response:
        race, runner = self._find(request, pk, username)
        fields = validated(shapes.DecisionSerializer, request.data)
        if "time_s" in fields:
            results.enter_time(user=request.user, race=race, runner=runner, time_s=fields["time_s"])
        if "ruling" in fields:
            results.rule(user=request.user, race=race, runner=runner, ruling=fields["ruling"])
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: MemberApiRequest, pk: int, username: str) -> Response:
        race, runner = self._find(request, pk, username)
        entering.remove(user=request.user, race=race, runner=runner)
        return Response(status=204)

    def _find(self, request: MemberApiRequest, pk: int, username: str) -> tuple[Race, User]:
        race = race_for(request, pk)
        require_organiser(request.user, race)
        return race, get_object_or_404(User, username=username, race_entries__race=race)
