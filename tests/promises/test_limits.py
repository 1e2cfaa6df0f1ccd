"""Input past a stated limit gets a quick refusal that says why, under a cap on memory and time."""

import gzip
import io
import json
import resource
import signal
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bookmarks.transfer.models import Import
from common import limits
from common.middleware import FORM_RATE
from tests.promises.routes import ROUTES
from tests.promises.world import undone

MEGABYTE = 2**20
ROUTE = {route.pattern: route for route in ROUTES}


@contextmanager
def capped(megabytes=300, cpu_seconds=10):
    """More memory than this raises MemoryError. The clock is the CPU's, so load does not count."""

    def too_slow(*_):
        pytest.fail(f"Took over {cpu_seconds} s of CPU.")

    memory, pages = resource.getrlimit(resource.RLIMIT_AS), Path("/proc/self/statm")
    if pages.exists():
        used = int(pages.read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + megabytes * MEGABYTE, memory[1]))
    handler = signal.signal(signal.SIGPROF, too_slow)
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
        resource.setrlimit(resource.RLIMIT_AS, memory)


LONG = "x" * 1_000_000
MANY = [f"tag{number}" for number in range(200_000)]
POINT = {"time": "2027-03-03T12:00:00Z", "lat": 1, "lon": 1}
# A route, a field past its limit, and words of the refusal.
FIELDS = [
    ("/api/bookmarks/", "url", f"https://example.org/{LONG}", "8,192"),
    ("/api/bookmarks/", "title", LONG, "1,000"),
    ("/api/bookmarks/", "description", LONG, "20,000"),
    ("/api/bookmarks/", "notes", LONG, "100,000"),
    ("/api/bookmarks/", "tag_names", MANY, "1000"),
    ("/api/bookmarks/", "tag_names", [LONG], "64"),
    ("/api/bookmarks/", "notes", LONG * 6, "5 MB"),
    ("/bookmarks/new", "notes", LONG * 6, "5 MB"),
    ("/bookmarks/new", "tags", " ".join(MANY), "100"),
    ("/bookmarks/new", "tags", MANY[:2000], "too many"),
    ("/api/bookmarks/{pk}/send/", "message", LONG, "300"),
    ("/api/bulk-edits/", "q", "(" * 13 + "a" + ")" * 13, "12"),
    ("/api/bulk-edits/", "q", "a " * 4000, "64"),
    ("/api/bin/purge/", "ids", [1] * 1_000_000, "100000"),
    ("/api/tags/rename/", "into", LONG, "64"),
    ("/api/rules/", "pattern", f"example.org/{LONG}", "500"),
    ("/api/bundles/", "search", LONG, "characters"),
    ("/api/bundles/", "any_tags", " ".join(MANY), "characters"),
    ("/api/feed-keys/", "search", LONG, "characters"),
    ("/api/races/", "name", LONG, "120"),
    ("/api/races/", "description", LONG, "5000"),
    ("/races/new/", "description", LONG, "5000"),
    ("/api/races/{pk}/points/", "points", [POINT] * 80_000, "10000"),
    ("/api/races/{pk}/invitations/", "usernames", MANY, "500"),
    ("/api/races/{pk}/comments/", "text", LONG, "2000"),
    ("/api/plans/", "traits", [{"distance_m": 100, "speed_mps": 3}] * 100_000, "50"),
    ("/discover/topics", "topics", " ".join(MANY), "2000"),
    ("/settings/", "bio", LONG, "500"),
    ("/api/reports/", "details", LONG, "2000"),
    ("/api/user/tokens/", "name", LONG, "80"),
]


def test_fields(world, askers):
    faults = []
    for pattern, name, value, words in FIELDS:
        route, path = ROUTE[pattern], ROUTE[pattern].paths_in(world)[0]
        with undone(), capped(cpu_seconds=2):
            reply = askers["owner"].ask(route, "post", path, **{name: value})
        # A page shows its form again, with the message.
        if reply.status not in (400, 413, *[200] * (not route.is_api)) or words not in reply:
            faults.append(f"{pattern} {name}: {reply.status} {reply.body[:200]}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("[" * 1_000_000, 400, "nested too deeply"),
        ('{"url": ' + "9" * 1_000_000 + "}", 400, "digits"),
        (json.dumps({"url": "https://example.org/", "junk": [[]] * 10_000_000}), 413, "5 MB"),
    ],
    ids=["deep", "digits", "large"],
)
def test_json(api, owner, body, status, words):
    with capped(cpu_seconds=2):
        reply = api(owner).post("/api/bookmarks/", body, content_type="application/json")
    assert (reply.status_code, words in reply.json()["detail"]) == (status, True)


def test_an_upload_is_refused_by_its_stated_length_unread(api, owner):
    reply = api(owner).post("/api/imports/", CONTENT_LENGTH=str(300 * MEGABYTE))
    assert (reply.status_code, "250 MB" in reply.json()["detail"]) == (413, True)


def bomb(start=b""):
    """A gigabyte, gzipped."""
    return gzip.compress(start) + gzip.compress(b" " * MEGABYTE) * 1024


def laughs(root, inside):
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    head = f'<?xml version="1.0"?><!DOCTYPE {root} [<!ENTITY e0 "ha">{levels}]>'
    return f"{head}<{root}>{inside.format('&e10;')}</{root}>".encode()


def crowded_zip():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for number in range(20_001):
            archive.writestr(f"{number}.txt", "")
    return file.getvalue()


NETSCAPE = b"<!DOCTYPE NETSCAPE-Bookmark-file-1>"
IMPORTS = {
    "250 MB": lambda: bomb(NETSCAPE),
    "20,000 files": crowded_zip,
    "100": lambda: NETSCAPE + b"<DL><DT><H3>a</H3>" * 200_000,
    "nested": lambda: b'{"children": [' * 200_000,
    "entit": lambda: laughs("posts", '<post href="https://example.org/" description="{}"/>'),
    "10,000,000": lambda: b"url,title\nhttps://example.org/," + b"x" * 11_000_000,
}


@pytest.mark.parametrize("words", IMPORTS)
def test_imports(api, owner, run_jobs, words):
    file = SimpleUploadedFile("export", IMPORTS[words]())
    # Twice the largest file, which is held in memory.
    with capped(megabytes=600):
        api(owner).post("/api/imports/", {"file": file}, format="multipart")
        run_jobs()
    source = Import.objects.get()
    assert (source.state, words in source.error) == ("failed", True), source.error


TRACKS = {
    "25 MB": lambda: b"<gpx>" + b" " * 26_000_000,
    "60 MB": lambda: bomb(b"<gpx>"),
    "100,000 points": lambda: b"<gpx><trk><trkseg>" + b'<trkpt lat="1" lon="1"/>' * 200_000,
    "nested": lambda: b"<gpx>" + b"<trk>" * 4_000_000,
    "entit": lambda: laughs("gpx", "<trk><name>{}</name></trk>"),
}


@pytest.mark.parametrize("words", TRACKS)
def test_tracks(api, owner, words):
    file = SimpleUploadedFile("track", TRACKS[words]())
    with capped():
        reply = api(owner).post("/api/workouts/", {"file": file}, format="multipart")
    assert (reply.status_code, words in reply.json()["detail"]) == (400, True), reply.json()


@pytest.mark.parametrize("unit", ["[", "![[]()"])
def test_the_worst_notes_that_fit_are_still_quick_to_list(visit, owner, save, unit):
    for _ in range(30):
        save(owner, notes=unit * (99_000 // len(unit)))
    with capped(cpu_seconds=3):
        assert visit(owner).get("/bookmarks").status_code == 200


# What takes a file, reaches another member or host, or is dear to make.
RATED = {
    "post": """
        /import/ /api/imports/ /workouts/upload/ /api/workouts/ /races/{pk}/upload/
        /api/races/{pk}/file/ /bookmarks/{pk}/send /api/bookmarks/{pk}/send/ /races/{pk}/invite/
        /api/races/{pk}/invitations/ /races/{pk}/comments/ /api/races/{pk}/comments/
        /races/{pk}/cheer/ /api/races/{pk}/cheers/ /api/races/{pk}/posts/ /api/coachings/
        /api/invitations/ /api/races/ /api/plans/ /races/{pk}/edit/
    """,
    "get": """
        /export/{kind}/ /api/export/{kind}/ /settings/data.zip /races/{pk}/card.png
    """,
}


def test_dear_requests_have_a_rate_of_their_own(world, askers, monkeypatch, settings):
    general = settings.API_RATE, FORM_RATE
    monkeypatch.setattr(limits, "parse_rate", lambda rate: (1 if rate in general else 0, 60))
    unlimited = []
    for method, patterns in RATED.items():
        for route in map(ROUTE.get, patterns.split()):
            fields = {"distance_m": 1000, "place": "Elsewhere"}
            if route.pattern == "/races/{pk}/edit/":
                fields |= {"starts_at": world.race.starts_at.isoformat()}
            with undone():
                reply = askers["owner"].ask(route, method, route.paths_in(world)[0], **fields)
            if "Too many" not in reply or reply.status not in (429, 400, 200):
                unlimited.append(f"{route.pattern}: {reply.status}")
    assert not unlimited


def test_any_form_has_a_rate(visit, owner, stranger, monkeypatch, time_machine):
    time_machine.move_to("2027-03-03 12:00Z", tick=False)
    monkeypatch.setattr("common.middleware.FORM_RATE", "2/min")
    replies = [visit(user).post("/rules/") for user in (owner, owner, stranger, owner)]
    assert [reply.status_code == 429 for reply in replies] == [False, False, False, True]
    assert replies[3].headers["Retry-After"] == "60"


def test_checking_addresses_cannot_flood_another_site(api, owner, web, monkeypatch, time_machine):
    time_machine.move_to("2027-03-03 12:00Z", tick=False)
    monkeypatch.setattr("bookmarks.reader.metadata.RATE", "1/min")
    query = {"url": web.serve("/", "<title>Found</title>")}
    replies = [api(owner).get("/api/bookmarks/check/", query).json() for _ in range(2)]
    assert [reply["metadata"]["title"] for reply in replies] == ["Found", None]
