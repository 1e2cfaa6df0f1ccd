from django.contrib import admin

from common.admin import LargeTableAdmin, ReadOnlyAdmin
from races.models import Entry, Invitation, Race, Track, Tracker, TrackPoint
from races.services.organising import TERMS


@admin.register(Race)
class RaceAdmin(LargeTableAdmin):
    list_display = ["name", "owner", "sport", "distance_m", "starts_at", "status", "visibility"]
    list_filter = ["sport", "visibility", "cancelled"]
    list_select_related = ["owner"]
    search_fields = ["name", "=owner__username"]

    def get_readonly_fields(self, request: object, obj: Race | None = None) -> list[str]:
        """Results are measured against these."""
        return [*TERMS, "ends_at"] if obj else []


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    list_display = ["user", "race", "distance_m", "time_s", "finished", "source", "flag", "ruling"]
    list_filter = ["flag", "ruling", "source"]
    list_select_related = ["user", "race"]
    search_fields = ["=user__username", "race__name"]


@admin.register(Invitation)
class InvitationAdmin(ReadOnlyAdmin):
    list_display = ["race", "user", "sender", "is_challenge"]
    list_select_related = ["race", "user", "sender"]


# Coordinates are for their owner alone, so the two admins below leave them out.


@admin.register(Track)
class TrackAdmin(ReadOnlyAdmin):
    list_display = ["id", "user", "point_count", "simulated"]
    exclude = ["tally", "checkpoints"]
    list_select_related = ["user"]


@admin.register(TrackPoint)
class TrackPointAdmin(ReadOnlyAdmin):
    list_display = ["id", "time", "accuracy"]
    exclude = ["lat", "lon"]


@admin.register(Tracker)
class TrackerAdmin(ReadOnlyAdmin):
    list_display = ["user", "created_at", "heard_at"]
    list_select_related = ["user"]
