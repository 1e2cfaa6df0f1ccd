"""A real site is written to, and killed, in every way at once."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
import requests

from benchmarks.libraries import as_netscape, library
from tests.support.running_site import Api, running_site, wait_until

IMPORTED = 6_000


def test_eight_writers_get_no_errors_and_make_no_duplicates(tmp_path):
    with running_site(tmp_path) as site:
        members = site.add_members("olive", "fred")

        def write(writer):
            api = Api(site.url, members[writer % 2].key)
            tags = ["a", "b", f"w{writer}"][:: 1 if writer % 3 else -1]
            return [
                api.post(
                    "/api/bookmarks/",
                    json={
                        "url": f"https://example.org/{number}",
                        "tag_names": tags,
                        "shared": True,
                    },
                ).status_code
                for number in range(30)
            ]

        with ThreadPoolExecutor(8) as pool:
            assert set(itertools.chain(*pool.map(write, range(8)))) == {201}
        assert [member.get("/api/bookmarks/").json()["count"] for member in members] == [30, 30]
        site.assert_all_adds_up()


class Writer(threading.Thread):
    """Writes without pause, and remembers which writes the site acknowledged."""

    def __init__(self, write):
        super().__init__(daemon=True)
        self.write, self.acknowledged, self.refused, self.stopping = write, [], [], False
        self.start()

    def run(self):
        for number in itertools.count():
            if self.stopping:
                return
            with suppress(requests.RequestException):
                (self.acknowledged if self.write(number).ok else self.refused).append(number)
            time.sleep(0.1)

    def gets_through(self):
        so_far = len(self.acknowledged)
        wait_until(lambda: len(self.acknowledged) > so_far + 2, seconds=180)


@pytest.mark.slow
def test_every_acknowledged_write_outlives_every_kill_and_work_resumes(tmp_path):
    with running_site(tmp_path) as site:
        saver, runner, importer = site.add_members("saver", "runner", "importer")
        start = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=5)
        window = {
            "starts_at": start.isoformat(),
            "ends_at": (start + timedelta(hours=9)).isoformat(),
        }
        race = runner.post(
            "/api/races/",
            json={"name": "Long", "sport": "running", "distance_m": 100_000, **window},
        ).json()
        assert runner.post(f"/api/races/{race['id']}/join/").ok

        def report(number):
            point = {
                "time": (start + timedelta(seconds=5 * number)).isoformat(),
                "lat": 45 + number / 8000,
                "lon": 9,
            }
            return runner.post(f"/api/races/{race['id']}/points/", json={"points": [point]})

        def save(number):
            return saver.post("/api/bookmarks/", json={"url": f"https://example.org/{number}"})

        def caught(kind):
            """Waits until a job of that kind is being worked on."""
            fresh = (
                "SELECT id, started_at FROM common_job"
                f" WHERE leased_until IS NOT NULL AND kind = '{kind}'"
            )
            dead = set(site.query(fresh))
            wait_until(lambda: set(site.query(fresh)) - dead, seconds=180, every=0.005)

        writers = saves, points = Writer(save), Writer(report)
        points.gets_through()
        site.kill_part("web")
        saves.gets_through()

        file = as_netscape(library(IMPORTED, seed=1)).replace(b" TAGS=", b' PRIVATE="0" TAGS=')
        job = importer.post(
            "/api/imports/", files={"file": file}, data={"keep_visibility": True}
        ).json()
        wait_until(lambda: site.query("SELECT added FROM transfer_import")[0][0], every=0.005)
        site.kill_part("worker")
        assert site.query("SELECT state FROM transfer_import") == [("writing",)]

        if site.redis:
            site.kill_redis()
            saves.gets_through()
            points.gets_through()
            site.start_redis()

        caught("recommender.rebuild_step")
        site.kill()
        site.start()
        points.gets_through()
        for writer in writers:
            writer.stopping = True
            writer.join()
            assert writer.refused == []

        wait_until(
            lambda: importer.get(f"/api/imports/{job['id']}/").json()["state"] == "done",
            seconds=180,
        )
        assert importer.get("/api/bookmarks/?limit=1").json()["count"] == IMPORTED
        served = "SELECT bookmarks FROM recommender_generation WHERE state = 'serving'"
        wait_until(lambda: site.query(served) == [(IMPORTED,)], seconds=240)
        saved = {row["url"] for row in saver.get("/api/bookmarks/?limit=10000").json()["results"]}
        assert saved >= {f"https://example.org/{number}" for number in saves.acknowledged}
        stored = {
            round((lat - 45) * 8000) for (lat,) in site.query("SELECT lat FROM races_trackpoint")
        }
        assert stored >= set(points.acknowledged)
        site.assert_all_adds_up()
