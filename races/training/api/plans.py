"""Plans, coaches, and runs against the trainer."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.shapes import validated
from people.access import MemberApiRequest, member_api_view
from races.api.serializers import PointsSerializer, ProgressSerializer
from races.core.trainer import Trait
from races.models import SPORT_CHOICES
from races.preferences import units_of
from races.training import plans, runs, selectors
from races.training.models import Coaching, Plan, PlanRun
from races.training.phone import run_reply


class TraitSerializer(serializers.Serializer):
    distance_m = serializers.FloatField()
    speed_mps = serializers.FloatField()

    def validate(self, trait: dict[str, float]) -> Trait:
        return Trait(**trait)


class PlanSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=120)
    sport = serializers.ChoiceField(SPORT_CHOICES, default="running")
    traits = serializers.ListField(child=TraitSerializer(), max_length=plans.MAX_TRAITS)
    athlete = serializers.CharField(required=False, write_only=True, help_text="For a coach.")
    username = serializers.CharField(source="owner.username", read_only=True)
    coach = serializers.CharField(source="coach.username", read_only=True, allow_null=True)

    def create(self, fields: dict[str, Any]) -> Plan:
        return plans.save_plan(user=self.context["request"].user, **fields)

    def update(self, plan: Plan, fields: dict[str, Any]) -> Plan:
        return plans.save_plan(user=self.context["request"].user, plan=plan, **fields)


class PlanView(generics.GenericAPIView):
    serializer_class = PlanSerializer
    queryset = Plan.objects.none()
    request: MemberApiRequest

    def get_queryset(self) -> QuerySet[Plan]:
        return selectors.plans_of(self.request.user)


class Plans(PlanView, generics.ListCreateAPIView):
    pass


class OnePlan(PlanView, generics.RetrieveUpdateDestroyAPIView):
    http_method_names = ["get", "put", "delete", "head", "options"]


class CoachingSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    coach = serializers.CharField(source="coach.username", read_only=True)
    athlete = serializers.CharField(source="athlete.username", max_length=150)
    accepted = serializers.BooleanField(read_only=True)

    def create(self, fields: dict[str, Any]) -> Coaching:
        return plans.offer_coaching(coach=self.context["request"].user, **fields["athlete"])


class Coachings(generics.ListCreateAPIView):
    """Your coaches and athletes. POST offers to coach a member."""

    serializer_class = CoachingSerializer
    queryset = Coaching.objects.none()
    request: MemberApiRequest

    def get_queryset(self) -> QuerySet[Coaching]:
        return selectors.coachings_of(self.request.user)


class OneCoaching(APIView):
    serializer_class = CoachingSerializer

    @extend_schema(request=None, operation_id="coachings_accept")
    def post(self, request: MemberApiRequest, pk: int) -> Response:
        """Accept a coach."""
        coaching = get_object_or_404(selectors.coachings_of(request.user), pk=pk)
        plans.accept_coach(user=request.user, coaching=coaching)
        return Response(CoachingSerializer(coaching).data)

    def delete(self, request: MemberApiRequest, pk: int) -> Response:
        get_object_or_404(selectors.coachings_of(request.user), pk=pk).delete()
        return Response(status=204)


class RunSerializer(serializers.Serializer):
    id = serializers.IntegerField()


class RunProgressSerializer(ProgressSerializer):
    lead_s = serializers.FloatField(help_text="Negative when behind the trainer.")
    workout = serializers.IntegerField(allow_null=True, help_text="Once the run has stopped.")


@extend_schema(request=None, responses={201: RunSerializer})
@member_api_view(["POST"])
def start_run(request: MemberApiRequest, pk: int) -> Response:
    plan = get_object_or_404(selectors.plans_of(request.user), pk=pk)
    return Response({"id": runs.start_run(user=request.user, plan=plan).pk}, 201)


@extend_schema(request=PointsSerializer, responses=RunProgressSerializer)
@member_api_view(["POST"])
def points(request: MemberApiRequest, pk: int) -> Response:
    """The trainer sets off with the first point. `stopped` puts the run in the diary."""
    run = get_object_or_404(PlanRun, owner=request.user, pk=pk)
    run = runs.report(run=run, **validated(PointsSerializer, request.data))
    return Response(run_reply(run, units_of(request.user)))
