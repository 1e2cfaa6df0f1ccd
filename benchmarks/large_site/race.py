"""Runs a large race against a running site. Its members are made first, and deleted at the end.

Everyone keeps a connection open, as a browser does. A request's time counts from when it was due,
so a site that falls behind cannot hide it.
"""

import argparse
import asyncio
import gzip
import json
import resource
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from random import Random
from urllib.parse import urlsplit

from django.db import transaction
from django.utils import timezone

from benchmarks.client import p50_p95
from benchmarks.large_site.samples import session_headers
from people.models import User
from races.core.geo import Point
from races.demo_runners import covered_m, made_up_point, speed_of
from races.models import Entry, Race, TrackPoint
from races.phone import REPORT_EVERY_S_IN_A_CROWD
from races.services import results
from races.views.race import REFRESH_MS

HEAD_START_S = 300
WARM_UP_S = 5
PROBE_EVERY_S = 0.7


class Connection:
    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self.address = urlsplit(url)
        always = {"Host": self.address.netloc, "Accept-Encoding": "gzip"}
        always["Content-Type"] = "application/json"
        self.headers = "".join(f"{name}: {text}\r\n" for name, text in (headers | always).items())
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, body: object = None) -> bytes | None:
        """None if the site was too busy to take the request."""
        self.streams = self.streams or await asyncio.open_connection(
            self.address.hostname, self.address.port
        )
        reader, writer = self.streams
        method, content = ("GET", "") if body is None else ("POST", json.dumps(body))
        head = f"{method} {path} HTTP/1.1\r\n{self.headers}Content-Length: {len(content)}\r\n\r\n"
        writer.write((head + content).encode())
        reply = (await reader.readuntil(b"\r\n\r\n")).lower()
        answer = await reader.readexactly(int(reply.split(b"content-length:")[1].split()[0]))
        if reply.startswith(b"http/1.1 503"):
            return None
        if not reply.startswith(b"http/1.1 200"):
            raise SystemExit(f"{path} answered {reply[:12]!r}")
        return gzip.decompress(answer) if b"content-encoding: gzip" in reply else answer

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()


@dataclass
class Run:
    race: Race
    url: str
    seconds: float
    began: float = field(default_factory=time.time)
    rng: Random = field(default_factory=lambda: Random(1))
    sent: int = 0
    refused: int = 0
    reports_ms: list[float] = field(default_factory=list)
    views_ms: list[float] = field(default_factory=list)
    behind_ms: list[float] = field(default_factory=list)
    # By runner: when each report was due, and the race time that the site answered it with.
    answered: dict[str, list[tuple[float, float]]] = field(default_factory=dict)

    async def turns(
        self, every_s: float, headers: dict[str, str]
    ) -> AsyncIterator[tuple[float, Connection]]:
        connection, due = Connection(self.url, headers), self.began + self.rng.random() * every_s
        while due < self.began + WARM_UP_S + self.seconds:
            await asyncio.sleep(due - time.time())
            yield due, connection
            due += every_s
        connection.close()

    def note(self, figures: list[float], since: float) -> None:
        if time.time() > self.began + WARM_UP_S:
            figures.append((time.time() - since) * 1000)

    async def runner(self, member: User, headers: dict[str, str]) -> None:
        answered = self.answered[member.username] = []
        async for due, connection in self.turns(REPORT_EVERY_S_IN_A_CROWD, headers):
            point = _point(self.race, member, due)
            moment = datetime.fromtimestamp(due, UTC).isoformat()
            body = {"points": [{"time": moment, "lat": point.lat, "lon": point.lon}]}
            self.sent += 1
            reply = await connection.ask(f"/api/races/{self.race.pk}/points/", body)
            self.note(self.reports_ms, due)
            if reply:
                answered.append((due, json.loads(reply)["time_s"]))
            self.refused += reply is None

    async def spectator(self, headers: dict[str, str]) -> None:
        async for due, connection in self.turns(REFRESH_MS / 1000, headers):
            reply = await connection.ask(f"/races/{self.race.pk}/live/")
            self.refused += reply is None
            self.note(self.views_ms, due)

    async def probe(self, headers: dict[str, str]) -> None:
        """The age of the oldest report that the board does not show yet."""
        async for _, connection in self.turns(PROBE_EVERY_S, headers):
            if not (reply := await connection.ask(f"/api/races/{self.race.pk}/rank/")):
                self.refused += 1
                continue
            rank = json.loads(reply)
            missing = (
                due
                for row in rank["results"]
                for due, time_s in self.answered[row["username"]][-3:]
                if time_s > row["time_s"]
            )
            self.note(self.behind_ms, min(missing, default=time.time()))


def _point(race: Race, runner: User, moment: float) -> Point:
    seconds = moment - race.starts_at.timestamp()
    return made_up_point(moment, covered_m(runner.pk, seconds, speed_of(runner.pk)))


def _race_under_way(runners: list[User]) -> Race:
    start = timezone.now() - timedelta(seconds=HEAD_START_S)
    race = Race.objects.create(
        owner=runners[0],
        name="A large race",
        distance_m=10_000,
        starts_at=start,
        ends_at=start + timedelta(hours=2),
        visibility="public",
        announced=Race.Announced.START,
    )
    Entry.objects.bulk_create(Entry(race=race, user=runner) for runner in runners)
    for runner in runners:
        moments = [start.timestamp() + 1 + s for s in range(0, HEAD_START_S, 15)]
        results.report(
            user=runner, race_id=race.pk, points=[_point(race, runner, at) for at in moments]
        )
    return race


async def _everyone(run: Run, runners: list[User], logins: list[dict[str, str]]) -> None:
    await asyncio.gather(
        *map(run.runner, runners, logins),
        *map(run.spectator, logins[len(runners) :]),
        run.probe(logins[0]),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--runners", type=int, default=1000)
    parser.add_argument("--spectators", type=int, default=200, help="half are logged in")
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    prefix, visitors = f"racer{time.time():.0f}-", options.spectators // 2
    with transaction.atomic():
        members = User.objects.bulk_create(
            User(username=f"{prefix}{number}", password="!")
            for number in range(options.runners + options.spectators - visitors)
        )
        logins = [*map(session_headers, members), *[{}] * visitors]
        runners = members[: options.runners]
        race = _race_under_way(runners)
    try:
        points = TrackPoint.objects.filter(track__entry__race=race)
        before = points.count()
        run = Run(race, options.url, options.seconds)
        asyncio.run(_everyone(run, runners, logins))
        lost = run.sent - (points.count() - before)
    finally:
        User.objects.filter(username__startswith=prefix).delete()
    print("| ms | Count | p50 | p95 | Most |\n|---|--:|--:|--:|--:|")
    for name, figures in (
        ("Reports", run.reports_ms),
        ("Spectators", run.views_ms),
        ("Board behind", run.behind_ms),
    ):
        cells = (len(figures), *p50_p95(figures), max(figures))
        print(f"| {name} | {' | '.join(f'{cell:,.0f}' for cell in cells)} |")
    print(f"\n{lost} of {run.sent:,} points were not stored. {run.refused} requests got 503.")


if __name__ == "__main__":
    main()
