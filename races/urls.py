from django.urls import include, path

from races.api import races as races_api
from races.api import racing as racing_api
from races.views import dashboards, organise, race, tracking

race_pages = [
    path("", race.race, name="race"),
    path("live/", race.live, name="race_live"),
    path("link/<slug:key>/", race.follow_link, name="race_link"),
    path("race.ics", race.calendar, name="race_calendar"),
    path("results.csv", race.results_csv, name="race_csv"),
    path("join/", race.join, name="race_join"),
    path("leave/", race.leave, name="race_leave"),
    path("decline/", race.decline, name="race_decline"),
    path("attempt/", race.begin_attempt, name="race_attempt"),
    path("upload/", race.upload, name="race_upload"),
    path("use-live-track/", race.use_live_track, name="race_use_live_track"),
    path("edit/", organise.edit, name="race_edit"),
    path("repeat/", organise.new, name="race_repeat"),
    path("cancel/", organise.cancel, name="race_cancel"),
    path("invite/", organise.invite, name="race_invite"),
    path("link/", organise.link, name="race_set_link"),
    path("results/", organise.manage_results, name="race_results"),
    path("results/<str:username>/", organise.decide, name="race_decide"),
]

race_api = [
    path("", races_api.OneRace.as_view(), name="api_race"),
    path("cancel/", races_api.cancel, name="api_race_cancel"),
    path("repeat/", races_api.repeat, name="api_race_repeat"),
    path("join/", races_api.join, name="api_race_join"),
    path("leave/", races_api.leave, name="api_race_leave"),
    path("invitations/", races_api.Invitations.as_view(), name="api_race_invitations"),
    path("link/", races_api.Link.as_view(), name="api_race_link"),
    path("runners/<str:username>/", races_api.Runner.as_view(), name="api_race_runner"),
    path("points/", racing_api.points, name="api_race_points"),
    path("rank/", racing_api.rank, name="api_race_rank"),
    path("evolution/", racing_api.evolution, name="api_race_evolution"),
    path("attempt/", racing_api.attempt, name="api_race_attempt"),
    path("file/", racing_api.File.as_view(), name="api_race_file"),
]

urlpatterns = [
    path("races/", dashboards.races, name="races"),
    path("races/friends/", dashboards.friends, name="friends_races"),
    path("races/new/", organise.new, name="race_new"),
    path("races/rules/", race.rules, name="race_rules"),
    path("races/tracker/", tracking.setup, name="tracker"),
    path("races/<int:pk>/", include(race_pages)),
    path("track/races/<int:pk>/", tracking.track, name="race_track"),
    path("track/worker.js", tracking.worker, name="track_worker"),
    # Tracking apps do not follow redirects, so both spellings answer.
    path("gps/<slug:key>", tracking.report, name="tracker_report"),
    path("gps/<slug:key>/", tracking.report),
    path("api/races/", races_api.Races.as_view(), name="api_races"),
    path("api/races/<int:pk>/", include(race_api)),
    path("api/race-invitations/", races_api.MyInvitations.as_view(), name="api_my_invitations"),
    path("api/tracker/", racing_api.TrackerAddress.as_view(), name="api_tracker"),
]
