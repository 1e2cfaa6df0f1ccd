"""The club's Facebook Page, for admins."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.shapes import results_of, validated
from people.access import MemberApiRequest
from races.access import race_for
from races.models import Race
from races.sharing import club_page
from races.sharing.club_page import Kind, State


class PagePostKindSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(Kind.choices)


class PagePostFindingSerializer(PagePostKindSerializer):
    on_page = serializers.BooleanField()


class PagePostSerializer(PagePostKindSerializer):
    state = serializers.ChoiceField(State.choices, allow_null=True)
    message = serializers.CharField(help_text="What was sent, or else what would be.")
    obstacle = serializers.CharField(help_text="Why it cannot be posted now, if it cannot.")
    problem = serializers.CharField(help_text="What went wrong last time.")
    facebook_id = serializers.CharField()


RESULTS = results_of(PagePostSerializer)


def _reply(race: Race, status: int = 200) -> Response:
    rows = PagePostSerializer(club_page.overview(race), many=True)
    return Response({"results": rows.data}, status)


class PagePosts(APIView):
    @extend_schema(responses=RESULTS)
    def get(self, request: MemberApiRequest, pk: int) -> Response:
        race = race_for(request, pk)
        club_page.require_page_admin(request.user)
        return _reply(race)

    @extend_schema(request=PagePostKindSerializer, responses={202: RESULTS})
    def post(self, request: MemberApiRequest, pk: int) -> Response:
        """Ask the worker to post. Repeating it never makes a second post."""
        race, kind = race_for(request, pk), validated(PagePostKindSerializer, request.data)["kind"]
        club_page.ask(user=request.user, race=race, kind=kind)
        return _reply(race, 202)

    @extend_schema(request=PagePostFindingSerializer, responses=RESULTS)
    def put(self, request: MemberApiRequest, pk: int) -> Response:
        """Say whether a post in the state `unsure` is on the Page."""
        race, found = race_for(request, pk), validated(PagePostFindingSerializer, request.data)
        club_page.settle(
            user=request.user, race=race, kind=found["kind"], is_on_page=found["on_page"]
        )
        return _reply(race)
