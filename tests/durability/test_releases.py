import gzip
import json

import pytest

from tagtrail import __version__
from tests.durability.record_release import RELEASES, replies, robin
from tests.support.running_site import new_site

LIVE_TRACKS_GO_ON = """
from races.core.progress import Tally
tracks = Track.objects.filter(entry__isnull=False)
print(min(Tally.load(it.entry.race.course, it.tally).latest for it in tracks) > 0)
"""


def as_far_as(now, then):
    """A later release may add fields to a reply, but not change any."""
    if isinstance(then, dict):
        return {key: as_far_as(now.get(key), value) for key, value in then.items()}
    if isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


@pytest.mark.parametrize(
    "version", sorted({__version__, *(it.stem for it in RELEASES.glob("*.json"))})
)
def test_a_releases_database_still_opens_whole(version, tmp_path):
    expected = json.loads((RELEASES / f"{version}.json").read_text())
    (tmp_path / "old/data").mkdir(parents=True)
    database = gzip.decompress((RELEASES / f"{version}.sqlite3.gz").read_bytes())
    (tmp_path / "old/data/tagtrail.sqlite3").write_bytes(database)
    with new_site(tmp_path / "old", DATABASE_URL="") as old, new_site(tmp_path) as site:
        # Migrated where it lies, then moved to the database that the suite runs on.
        old.command("backup", tmp_path / "site.zip")
        site.command("restore", tmp_path / "site.zip")
        for table, count in expected["rows"].items():
            assert site.query(f"SELECT count(*) FROM {table}")[0][0] >= count, table
        assert site.python(LIVE_TRACKS_GO_ON) == "True"
        site.assert_all_adds_up()
        site.start()
        api = robin(site)
        assert (
            as_far_as(replies(api, expected["replies"]), expected["replies"]) == expected["replies"]
        )
        assert api.get("/api/suggestions/friends/").json()["results"]
        assert api.get("/api/suggestions/tags/?title=marathon").json()["results"]
