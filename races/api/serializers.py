from typing import Any

from rest_framework import serializers

from common.responses import absolute_url
from races.core.geo import Point
from races.models import MAX_FIELD, SPORT_CHOICES, Entry, Race, Status

MAX_BATCH = 10_000


class RaceSerializer(serializers.ModelSerializer):
    url = serializers.SerializerMethodField()
    status = serializers.ChoiceField(Status.choices, read_only=True)
    organiser = serializers.CharField(source="owner.username", read_only=True)
    final_at = serializers.DateTimeField(read_only=True)
    participants = serializers.IntegerField(source="entrants", read_only=True)
    friends_joined = serializers.IntegerField(source="friends_entered", read_only=True)
    joined = serializers.BooleanField(read_only=True)

    class Meta:
        model = Race
        fields = ["id", "url", "status", "name", "description", "sport", "distance_m", "starts_at"]
        fields += ["ends_at", "final_at", "mass_start", "place", "max_participants", "visibility"]
        fields += ["organiser", "participants", "friends_joined", "joined"]
        # A form that leaves a box out would otherwise mean false.
        extra_kwargs = {"mass_start": {"default": True}}

    def get_url(self, race: Race) -> str:
        return absolute_url(race.get_absolute_url(), self.context.get("request"))


class RaceQuery(serializers.Serializer):
    q = serializers.CharField(required=False, allow_blank=True, max_length=200)
    sport = serializers.ChoiceField(SPORT_CHOICES, required=False)
    status = serializers.ChoiceField(Status.choices, required=False)
    date_from = serializers.DateField(required=False)
    date_to = serializers.DateField(required=False)
    min_distance_m = serializers.IntegerField(required=False, min_value=0, max_value=10**9)
    max_distance_m = serializers.IntegerField(required=False, min_value=0, max_value=10**9)
    friends = serializers.BooleanField(required=False, help_text="Friends have joined.")
    mine = serializers.BooleanField(required=False, help_text="I joined or organise it.")


class RepeatSerializer(serializers.Serializer):
    starts_at = serializers.DateTimeField(required=False, help_text="By default, a week on.")


class InviteSerializer(serializers.Serializer):
    usernames = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=500)
    challenge = serializers.BooleanField(default=False)


class RaceInvitationSerializer(serializers.Serializer):
    race = serializers.IntegerField(source="race_id")
    name = serializers.CharField(source="race.name")
    sender = serializers.CharField(source="sender.username")
    challenge = serializers.BooleanField(source="is_challenge")


class RaceLinkSerializer(serializers.Serializer):
    url = serializers.URLField(allow_null=True)
    invitation = serializers.CharField(allow_null=True, help_text="Pass it as `?invitation=`.")


class RankQuery(serializers.Serializer):
    limit = serializers.IntegerField(min_value=1, default=MAX_FIELD)
    offset = serializers.IntegerField(min_value=0, default=0)


class StandingSerializer(serializers.Serializer):
    position = serializers.IntegerField(allow_null=True, help_text="Null if not ranked.")
    username = serializers.CharField(help_text="Empty for a member who is hidden from you.")
    distance_m = serializers.FloatField()
    time_s = serializers.FloatField(allow_null=True)
    finished = serializers.BooleanField()
    speed_mps = serializers.FloatField(allow_null=True)
    estimated = serializers.BooleanField(help_text="The track ended just short.")
    source = serializers.CharField(help_text="`live`, `file` or `hand`.")  # type: ignore[assignment]
    flag = serializers.CharField(help_text="`pace`, `virtual`, `indoor` or empty.")
    ruling = serializers.CharField(help_text="`accepted`, `rejected` or empty.")


class EvolutionSerializer(serializers.Serializer):
    username = serializers.CharField()
    times_s = serializers.ListField(child=serializers.FloatField(), help_text="One each `step_m`.")


class DecisionSerializer(serializers.Serializer):
    time_s = serializers.FloatField(required=False, allow_null=True, help_text="A time by hand.")
    ruling = serializers.ChoiceField(Entry.Ruling.choices, required=False)


class ActivityFileSerializer(serializers.Serializer):
    file = serializers.FileField(help_text="GPX, TCX or FIT, gzipped or not.")


class PointSerializer(serializers.Serializer):
    time = serializers.DateTimeField()
    lat = serializers.FloatField(min_value=-90, max_value=90)
    lon = serializers.FloatField(min_value=-180, max_value=180)
    accuracy = serializers.FloatField(min_value=0, required=False, allow_null=True)

    def validate(self, fix: dict[str, Any]) -> Point:
        return Point(fix["time"].timestamp(), fix["lat"], fix["lon"], fix.get("accuracy") or 0.0)


class PointsSerializer(serializers.Serializer):
    points = serializers.ListField(child=PointSerializer(), max_length=MAX_BATCH)
    stopped = serializers.BooleanField(
        required=False, allow_null=True, help_text="The runner has stopped tracking."
    )


class ProgressSerializer(serializers.Serializer):
    now = serializers.DateTimeField()
    position = serializers.IntegerField(allow_null=True)
    distance_m = serializers.FloatField()
    time_s = serializers.FloatField(allow_null=True)
    finished = serializers.BooleanField()
    over = serializers.BooleanField(help_text="There is no point in tracking any longer.")
    clock_started = serializers.DateTimeField(allow_null=True)
    report_every_s = serializers.IntegerField()
    display = serializers.DictField(help_text="What the phone page shows.")
    cue = serializers.DictField(help_text="What the phone page says.")
    warning = serializers.CharField(required=False)


class TrackerSerializer(serializers.Serializer):
    created_at = serializers.DateTimeField()
    heard_at = serializers.DateTimeField(allow_null=True)


class TrackerSetupSerializer(serializers.Serializer):
    address = serializers.URLField()
    traccar = serializers.CharField()
    owntracks = serializers.CharField()
