"""What members change, in an order in which each step finds what it needs.

Steps that only read are here if they need something that an earlier step makes.
"""

from typing import Any

from benchmarks.large_site.visits import Visit


def _step(method: str, address: str, by: str = "", **body: Any) -> Visit:
    return Visit(address, method, body, by)


def get(address: str, by: str = "") -> Visit:
    return _step("GET", address, by)


def post(address: str, by: str = "", **body: Any) -> Visit:
    return _step("POST", address, by, **body)


def patch(address: str, **body: Any) -> Visit:
    return _step("PATCH", address, **body)


def delete(address: str) -> Visit:
    return _step("DELETE", address)


_URL = "https://new.example/{fresh}"
_FORM = {"title": "{title}", "tags": "{tag} {other_tag}", "visibility": "public"}
_RACE: dict[str, Any] = {
    "name": "Run {fresh}",
    "sport": "running",
    "distance_m": 1000,
    "visibility": "public",
}
_NOW_ON = {"starts_at": "{earlier}", "ends_at": "{later}"}
_PLAN: dict[str, Any] = {
    "name": "Steady",
    "sport": "running",
    "traits": [{"distance_m": 1000, "speed_mps": 3}],
}
_POINTS = [{"time": "{now}", "lat": 39.2, "lon": 9.1}]

_BOOKMARKS = [
    post("/api/bookmarks/?disable_scraping", url=_URL, title="{title}", tag_names=["{tag}"]),
    post("/bookmarks/new", url=_URL, **_FORM),
    post("/bookmarks/{last_bookmark}/edit", url=_URL, **_FORM),
    patch("/api/bookmarks/{bookmark}/", notes="{fresh}"),
    post("/api/bookmarks/{bookmark}/archive/"),
    post("/api/bookmarks/{bookmark}/unarchive/"),
    post("/api/bookmarks/{bookmark}/send/", to="{friend}"),
    post("/bookmarks/{bookmark}/send", to="{friend}"),
    post("/api/bookmarks/{shown}/copy/"),
    post("/bookmarks/{shown}/save"),
    post("/api/link-checks/{bookmark}/trust/"),
    post("/api/link-checks/{moved}/follow/"),
    post("/bookmarks/act", delete="{last_bookmark}"),
    delete("/api/bookmarks/{last_bookmark}/"),
    post("/api/bin/restore/", ids=["{last_binned}"]),
    post("/bin/purge/", confirmed="1", ids="{last_binned}"),
    post("/api/bin/purge/", all=True),
    post("/api/search/clicks/", click="{click}"),
    post("/api/imports/", file="{export}"),
    post("/import/", file="{export}"),
    get("/import/{last_import}/"),
    get("/api/imports/{last_import}/"),
    get("/api/imports/{last_import}/remarks/"),
    post("/api/imports/{last_import}/undo/"),
]
_UPKEEP = [
    post("/api/tags/", name="new{fresh}"),
    delete("/api/tags/{last_tag}/"),
    post("/api/rules/", pattern="{fresh}.example", tag_names=["{tag}"]),
    post("/rules/", pattern="{fresh}.example", tag_names="{tag}"),
    patch("/api/rules/{last_rule}/", tag_names=["{other_tag}"]),
    post("/rules/{last_rule}/delete/"),
    delete("/api/rules/{last_rule}/"),
    post("/api/bundles/", name="{fresh}", search="{word}"),
    post("/searches/", name="{fresh}", search="{word}", scope="mine"),
    patch("/api/bundles/{last_search}/", search="#{tag}"),
    post("/searches/{last_search}/delete/"),
    delete("/api/bundles/{last_search}/"),
    post("/api/feed-keys/", name="{fresh}", feed="all"),
    delete("/api/feed-keys/{last_feed_key}/"),
    patch("/api/user/fetching/", rechecks_private=False),
]
_PEOPLE = [
    *(post(f"/api/people/{{stranger}}/{verb}/") for verb in ("follow", "unfollow")),
    *(post(f"/people/{{stranger}}/{verb}/") for verb in ("follow", "unfollow")),
    post("/api/people/{stranger}/friend_request/"),
    post("/api/people/{me}/friend_accept/", by="stranger"),
    post("/api/people/{stranger}/unfriend/"),
    post("/people/{stranger}/friend_request/"),
    post("/people/{me}/friend_decline/", by="stranger"),
    *(post(f"/api/people/{{stranger}}/{verb}/") for verb in ("block", "unblock")),
    post("/api/notifications/read/"),
    post("/api/reports/", kind="bookmark", id="{shown}", reason="spam"),
    post("/api/invitations/", note="{fresh}"),
    delete("/api/invitations/{last_invitation}/"),
    patch("/api/user/settings/", bio="{title}"),
    post("/api/user/tokens/", name="{fresh}"),
    delete("/api/user/tokens/{last_token}/"),
]
_SUGGESTIONS = [
    patch("/api/suggestions/taste/", topics=["{tag}"]),
    *(
        step
        for verb in ("dismiss", "restore")
        for step in (
            post(f"/api/suggestions/friends/{{stranger}}/{verb}/"),
            post(f"/api/suggestions/pages/{{shown}}/{verb}/"),
            post(f"/discover/similar/{{shown}}/{verb}"),
            post(f"/api/suggestions/tags/{verb}/", kind="tag", key="{tag}"),
        )
    ),
]
_RACES = [
    post("/races/new/", **_RACE, **_NOW_ON, unit="m", mass_start="False"),
    post("/api/races/", **_RACE, **_NOW_ON, mass_start=False),
    patch("/api/races/{last_race}/", description="{title}"),
    post("/api/races/{last_race}/invitations/", usernames=["{friend}"]),
    post("/api/races/{last_race}/link/"),
    get("/races/{last_race}/link/{last_race_key}/", by="stranger"),
    post("/races/{last_race}/join/", by="stranger"),
    post("/api/races/{last_race}/leave/", by="stranger"),
    post("/api/races/{last_race}/join/"),
    post("/api/races/{last_race}/points/", points=_POINTS),
    post("/api/tracker/"),
    delete("/api/tracker/"),
    post("/api/races/{last_race}/attempt/"),
    post("/api/races/{last_race}/file/", file="{race_track}"),
    patch("/api/races/{last_race}/runners/{me}/", time_s=300),
    post("/api/races/{last_race}/posts/"),
    post("/races/{race}/comments/", text="{title}"),
    post("/api/races/{race}/comments/", text="{title}"),
    delete("/api/comments/{last_comment}/"),
    post("/api/races/{race}/runners/{runner}/comments/", text="{title}"),
    post("/races/{race}/cheer/"),
    delete("/api/races/{race}/cheers/"),
    post("/api/races/{last_race}/repeat/"),
    post("/api/races/{last_race}/cancel/"),
]
_TRAINING = [
    post("/api/workouts/", file="{track}"),
    post("/workouts/upload/", file="{track}", visibility="private"),
    patch("/api/workouts/{last_workout}/", name="{title}"),
    post("/workouts/{last_workout}/delete/"),
    delete("/api/workouts/{last_workout}/"),
    post("/api/plans/", **_PLAN),
    post("/api/plans/{last_plan}/runs/"),
    get("/track/runs/{last_run}/"),
    post("/api/runs/{last_run}/points/", points=_POINTS),
    get("/runs/{last_run}/"),
    delete("/api/plans/{last_plan}/"),
    post("/api/coachings/", athlete="{stranger}"),
    post("/api/coachings/{coaching}/", by="stranger"),
    delete("/api/coachings/{coaching}/"),
]
# Last, as a large one keeps the worker busy.
_IN_BULK = [
    post("/api/bulk-edits/", action="unread", q="#{tag}"),
    post("/bulk-edits/", action="read", everything="on", q="#{tag}"),
    get("/bulk-edits/{last_bulk_edit}/"),
    get("/api/bulk-edits/{last_bulk_edit}/"),
    post("/api/tags/rename/", names=["{other_tag}"], into="{other_tag}-renamed"),
    post("/tags/delete/", names="{tag}"),
    post("/rules/apply/"),
    delete("/api/search/clicks/"),
]

WRITES = [*_BOOKMARKS, *_UPKEEP, *_PEOPLE, *_SUGGESTIONS, *_RACES, *_TRAINING, *_IN_BULK]
