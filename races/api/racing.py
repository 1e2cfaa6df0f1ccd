"""Points and files in; ranks out."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.shapes import results_of, validated
from common.responses import absolute_url
from people.access import MemberApiRequest, member_api_view
from races import phone
from races.access import race_for
from races.api import serializers as shapes
from races.api.serializers import ProgressSerializer, StandingSerializer
from races.board import board_of, hidden_runners, masked
from races.core.progress import MARKS
from races.models import Tracker
from races.services import results, trackers

STANDING_FIELDS = list(StandingSerializer().fields)


@extend_schema(request=shapes.PointsSerializer, responses=ProgressSerializer)
@member_api_view(["POST"])
def points(request: MemberApiRequest, pk: int) -> Response:
    """Points may come in any order, and more than once. Those outside the race's window, or more
    than two minutes in the future, are dropped. An empty list only asks how you stand."""
    fields = validated(shapes.PointsSerializer, request.data)
    try:
        if fields["points"] or fields.get("stopped"):
            entry = results.report(user=request.user, race_id=pk, **fields)
        else:
            entry = results.entry_of(request.user, pk)
    except results.NotEntered:
        race_for(request, pk)  # A hidden race gives 404 instead.
        raise
    return Response(phone.race_reply(request.user, entry))


@extend_schema(
    parameters=[shapes.RankQuery],
    responses=results_of(
        StandingSerializer, count=serializers.IntegerField(), final=serializers.BooleanField()
    ),
)
@member_api_view(["GET"])
def rank(request: MemberApiRequest, pk: int) -> Response:
    race, query = race_for(request, pk), validated(shapes.RankQuery, request.query_params)
    board = board_of(race)
    hidden, first = hidden_runners(request.user, race, board), query["offset"]

    def rows() -> list[dict[str, Any]]:
        shown = (masked(row, hidden) for row in board.rows[first : first + query["limit"]])
        return [{name: getattr(row, name) for name in STANDING_FIELDS} for row in shown]

    listed = board.once(("rank", hidden, first, query["limit"]), rows)
    return Response({"count": len(board.rows), "final": race.is_final, "results": listed})


@extend_schema(responses=results_of(shapes.EvolutionSerializer, step_m=serializers.FloatField()))
@member_api_view(["GET"])
def evolution(request: MemberApiRequest, pk: int) -> Response:
    """Each runner's times along the course, from which the graphic is drawn."""
    race = race_for(request, pk)
    board, marks = board_of(race), dict(race.entries.values_list("user", "marks"))
    hidden = hidden_runners(request.user, race, board)
    rows = [
        {"username": masked(row, hidden).username, "times_s": marks.get(row.user_id, [])}
        for row in board.ranked
    ]
    return Response({"step_m": race.distance_m / MARKS, "results": rows})


@extend_schema(request=None, responses=ProgressSerializer)
@member_api_view(["POST"])
def attempt(request: MemberApiRequest, pk: int) -> Response:
    """In a race without a mass start: begin now, and drop any earlier attempt."""
    results.begin_attempt(user=request.user, race=race_for(request, pk))
    return Response(phone.race_reply(request.user, results.entry_of(request.user, pk)))


class File(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=shapes.ActivityFileSerializer, responses=ProgressSerializer)
    def post(self, request: MemberApiRequest, pk: int) -> Response:
        """Let a file stand in for your live track."""
        race, fields = race_for(request, pk), validated(shapes.ActivityFileSerializer, request.data)
        warning = results.upload(user=request.user, race=race, **fields)
        reply = phone.race_reply(request.user, results.entry_of(request.user, pk))
        return Response(reply | {"warning": warning})

    @extend_schema(responses={204: None})
    def delete(self, request: MemberApiRequest, pk: int) -> Response:
        """Go back to your live track."""
        results.use_live_track(user=request.user, race=race_for(request, pk))
        return Response(status=204)


class TrackerAddress(APIView):
    """The secret address for Traccar Client and OwnTracks. It is shown only when it is made."""

    serializer_class = shapes.TrackerSerializer

    def get(self, request: MemberApiRequest) -> Response:
        return Response(self.serializer_class(get_object_or_404(Tracker, user=request.user)).data)

    @extend_schema(request=None, responses={201: shapes.TrackerSetupSerializer})
    def post(self, request: MemberApiRequest) -> Response:
        path = reverse("tracker_report", args=[trackers.new_address(user=request.user)])
        return Response(trackers.setup_links(request.user, absolute_url(path, request)), 201)

    def delete(self, request: MemberApiRequest) -> Response:
        trackers.revoke_address(user=request.user)
        return Response(status=204)
