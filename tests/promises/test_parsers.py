"""Searches and device messages, from their parser to the database.

Imports and tracks are fuzzed beside their readers.
"""

import hypothesis
from hypothesis import strategies

from tests.promises.world import undone

PIECES = [
    *"()\"-#*!: \\'/.+|&<%_^",
    " or ",
    " and ",
    " not ",
    "rust",
    "c++",
    "日本",
    "é",
    "²",
    "💥",
]
PIECES += ["site:", "user:", "url:", "tag:", "before:", "after:", "unread", "0001-01-01", "9999"]
SEARCHES = strategies.lists(strategies.sampled_from(PIECES), min_size=1, max_size=9).map("".join)
VALUES = strategies.one_of(
    strategies.floats(),
    strategies.integers(),
    strategies.text(max_size=4),
    strategies.sampled_from([None, True, [], {}, "0001-01-01T00:00:00+23:59", 10**400]),
)
NOW = 1_804_075_200  # The world's, in the middle of its races.


def message(form, changed):
    fix = {"time": NOW, "lat": 39.2, "lon": 9.1, "accuracy": 5} | changed
    time, lat, lon, accuracy = fix.values()
    if form == "query":
        return {"timestamp": time, "lat": lat, "lon": lon, "accuracy": accuracy}
    if form == "owntracks":
        return {"_type": "location", "tst": time, "lat": lat, "lon": lon, "acc": accuracy}
    coords = {"latitude": lat, "longitude": lon, "accuracy": accuracy}
    return {"location": {"timestamp": time, "coords": coords}}


def test_searches_and_device_messages_are_answered_or_refused(world, askers, effort):
    address, statuses = f"/gps/{world.keys['tracker']['key']}", set()

    @hypothesis.settings(max_examples=60 * effort)
    @hypothesis.given(
        SEARCHES,
        strategies.sampled_from(["mine", "friends", "everyone"]),
        strategies.sampled_from(["query", "owntracks", "traccar"]),
        strategies.dictionaries(
            strategies.sampled_from(["time", "lat", "lon", "accuracy"]), VALUES, max_size=2
        ),
    )
    def attempt(search, scope, form, changed):
        statuses.add(askers["owner"].get("/api/search/", {"q": search, "scope": scope}).status)
        sent, phone = message(form, changed), askers["visitor"]
        with undone():
            if form == "query":
                statuses.add(phone.get(address, sent).status)
            else:
                statuses.add(phone.send("post", address, sent, as_json=True).status)

    attempt()
    assert statuses == {200, 400}
