"""Workouts and the diary."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.shapes import validated
from common.responses import absolute_url
from people.access import MemberApiRequest, member_api_view
from people.visibility import Visibility
from races.api.serializers import ActivityFileSerializer
from races.core.workout import splits
from races.models import SPORT_CHOICES
from races.training import selectors, workouts
from races.training.diary import Diary
from races.training.models import Workout


class WorkoutSerializer(serializers.ModelSerializer):
    url = serializers.SerializerMethodField()
    username = serializers.CharField(source="owner.username", read_only=True)
    elapsed_s = serializers.FloatField(read_only=True)

    class Meta:
        model = Workout
        read_only_fields = ["started_at", "distance_m", "moving_s", "indoor", "virtual", "lead_s"]
        fields = ["id", "url", "username", "name", "sport", "visibility", "elapsed_s"]
        fields += read_only_fields

    def get_url(self, workout: Workout) -> str:
        return absolute_url(workout.get_absolute_url(), self.context.get("request"))


class UploadedWorkoutSerializer(WorkoutSerializer):
    message = serializers.CharField(read_only=True, default="")

    class Meta(WorkoutSerializer.Meta):
        fields = [*WorkoutSerializer.Meta.fields, "message"]


class WorkoutDetailSerializer(WorkoutSerializer):
    splits_s = serializers.SerializerMethodField(help_text="Each kilometre, then what is left.")
    shape = serializers.SerializerMethodField(help_text="Metres east and north. Owner only.")

    class Meta(WorkoutSerializer.Meta):
        fields = [*WorkoutSerializer.Meta.fields, "splits_s", "shape"]

    def get_splits_s(self, workout: Workout) -> list[float]:
        return [round(split.seconds, 1) for split in splits(workout.profile, 1000)]

    def get_shape(self, workout: Workout) -> list[list[int]]:
        return workout.shape if workout.owner == self.context["request"].user else []


class WorkoutFileSerializer(ActivityFileSerializer):
    name = serializers.CharField(required=False, max_length=120)
    sport = serializers.ChoiceField(SPORT_CHOICES, required=False)
    visibility = serializers.ChoiceField(Visibility.choices, required=False)


class WorkoutQuery(serializers.Serializer):
    of = serializers.ChoiceField(["me", "friends", "athletes"], default="me")


class Workouts(GenericAPIView):
    serializer_class = WorkoutSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(
        operation_id="workouts_list",
        parameters=[WorkoutQuery],
        responses=WorkoutSerializer(many=True),
    )
    def get(self, request: MemberApiRequest) -> Response:
        lists = {
            "me": selectors.listed_workouts(request.user).filter(owner=request.user),
            "friends": selectors.friends_workouts(request.user),
            "athletes": selectors.athletes_workouts(request.user),
        }
        page = self.paginate_queryset(lists[validated(WorkoutQuery, request.query_params)["of"]])
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(
        request=WorkoutFileSerializer,
        responses={201: UploadedWorkoutSerializer, 200: UploadedWorkoutSerializer},
    )
    def post(self, request: MemberApiRequest) -> Response:
        """An activity that is already in the diary gives 200, and the workout that holds it."""
        fields = validated(WorkoutFileSerializer, request.data)
        workout, is_new, message = workouts.upload_workout(owner=request.user, **fields)
        reply = {**self.get_serializer(workout).data, "message": message}
        return Response(reply, 201 if is_new else 200)


class OneWorkout(APIView):
    serializer_class = WorkoutDetailSerializer

    def get(self, request: MemberApiRequest, pk: int) -> Response:
        workout = get_object_or_404(Workout.objects.visible_to(request.user), pk=pk)
        return Response(self.serializer_class(workout, context={"request": request}).data)

    def patch(self, request: MemberApiRequest, pk: int) -> Response:
        workout = get_object_or_404(request.user.workouts, pk=pk)
        fields = validated(WorkoutSerializer, request.data, partial=True)
        workouts.edit_workout(workout=workout, **fields)
        return self.get(request, pk)

    def delete(self, request: MemberApiRequest, pk: int) -> Response:
        get_object_or_404(request.user.workouts, pk=pk).delete()
        return Response(status=204)


class EffortSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="`race` or `workout`.")
    id = serializers.IntegerField()
    name = serializers.CharField()
    started_at = serializers.DateTimeField()
    distance_m = serializers.FloatField()
    time_s = serializers.FloatField()


class BestSerializer(serializers.Serializer):
    distance_m = serializers.IntegerField()
    time_s = serializers.FloatField()
    effort = EffortSerializer()


class DiaryQuery(serializers.Serializer):
    sport = serializers.ChoiceField(SPORT_CHOICES, required=False)


class DiarySerializer(serializers.Serializer):
    sport = serializers.CharField(help_text="By default, the member's most frequent.")
    count = serializers.IntegerField()
    distance_m = serializers.FloatField()
    time_s = serializers.FloatField()
    speed_mps = serializers.FloatField(allow_null=True)
    fastest = EffortSerializer(allow_null=True)
    slowest = EffortSerializer(allow_null=True)
    bests = BestSerializer(many=True)
    weeks = serializers.DictField(child=serializers.FloatField(), help_text="Metres, by Monday.")


@extend_schema(parameters=[DiaryQuery], responses=DiarySerializer)
@member_api_view(["GET"])
def diary(request: MemberApiRequest) -> Response:
    query = validated(DiaryQuery, request.query_params)
    return Response(DiarySerializer(Diary(request.user, **query)).data)
