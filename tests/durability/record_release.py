"""`python -m tests.durability.record_release` adds this release's database to `releases/`."""

import gzip
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tagtrail import __version__
from tests.support.running_site import Api, running_site, wait_until

RELEASES = Path(__file__).parent / "releases"
# Replies that neither the clock nor the worker changes.
STABLE = [
    "/api/export/json/",
    "/api/tags/",
    "/api/rules/",
    "/api/bundles/",
    "/api/imports/",
    "/api/workouts/",
    "/api/search/?q=running&scope=everyone",
]
# Tables that the worker fills and empties by itself.
PASSING = ("bookmarks_fts", "common_job", "recommender_", "tags_", "sqlite_", "races_track")


def robin(site):
    return Api(site.url, site.command("token", "robin").stdout.split()[1])


def use_more_features(api):
    file = '<DT><A HREF="https://example.org/é?a=1&amp;b" TAGS="a/b,c++,.own">東京</A><DD>Text'
    api.post("/api/imports/", files={"file": file}).raise_for_status()
    wait_until(lambda: api.get("/api/imports/").json()["results"][0]["state"] == "done")
    last = api.get("/api/search/?q=running&scope=everyone").json()["results"][-1]
    for path, fields in {
        "/api/rules/": {"pattern": "example.org", "tag_names": ["example"]},
        "/api/bundles/": {"name": "To cook", "search": "#recipes !unread"},
        "/api/feed-keys/": {"name": "Reader"},
        "/api/search/clicks/": {"click": last["click"]},
    }.items():
        api.post(path, json=fields).raise_for_status()
    unwanted = api.post("/api/bookmarks/", json={"url": "https://example.org/binned"}).json()
    api.delete(f"/api/bookmarks/{unwanted['id']}/").raise_for_status()


def without_tokens(value):
    if isinstance(value, dict):
        passing = ("click", "related_tags")
        return {key: without_tokens(it) for key, it in value.items() if key not in passing}
    return [without_tokens(it) for it in value] if isinstance(value, list) else value


def replies(api, paths):
    texts = {path: api.get(path).text.replace(api.url, "") for path in paths}
    return {path: without_tokens(json.loads(text)) for path, text in texts.items()}


def main():
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_site(Path(scratch), DATABASE_URL="") as site,
    ):
        site.command("demo")
        use_more_features(api := robin(site))
        finished = api.get("/api/races/?status=finished").json()["results"]
        said = replies(api, [*STABLE, f"/api/races/{finished[-1]['id']}/rank/"])
        site.kill()
        tables = [
            name for (name,) in site.query("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        rows = {
            name: site.query(f"SELECT count(*) FROM {name}")[0][0]
            for name in tables
            if not name.startswith(PASSING)
        }
        with closing(sqlite3.connect(site.folder / "data/tagtrail.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(copy := site.folder / "copy")])
        (RELEASES / f"{__version__}.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes()))
    expected = json.dumps({"rows": rows, "replies": said}, ensure_ascii=False)
    (RELEASES / f"{__version__}.json").write_text(expected + "\n")


if __name__ == "__main__":
    main()
