"""Times a running Tagtrail and a running linkding on the same library, taking turns.

Both need an account with the same name and password. An empty one is filled first.
"""

import argparse
import re
import sys
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from urllib.parse import quote

from benchmarks.client import Client, p50_p95
from benchmarks.libraries import as_netscape, library
from benchmarks.sites import Linkding, Site, Tagtrail

# One request to one site: its time in ms, and a count that the other site must agree with.
Request = Callable[[Site], tuple[float, int]]

LOAD_CLIENTS = 4
LOAD_SECONDS = 10


def page(path: str, site: Site) -> tuple[float, int]:
    reply = site.pages.ask(path)
    return reply.ms, reply.body.count(site.row_marker)


def api_list(query: str, site: Site) -> tuple[float, int]:
    reply = site.api.ask(f"/api/bookmarks/?{query}")
    return reply.ms, len(reply.json()["results"])


def api_search(query: str, site: Site) -> tuple[float, int]:
    reply = site.api.ask(f"/api/bookmarks/?q={quote(query)}")
    return reply.ms, reply.json()["count"]


def save(fields: dict[str, object], site: Site) -> tuple[float, int]:
    reply = site.api.ask("/api/bookmarks/?disable_scraping", fields)
    return reply.ms, len(reply.json()["tag_names"])


def export(site: Site) -> tuple[float, int]:
    reply = site.pages.ask(site.export_path)
    # The sites' sizes differ a little where they tell duplicates apart differently.
    if reply.body.count(b"<DT><A ") != site.size():
        raise SystemExit(f"The export of {site.url} is incomplete.")
    return reply.ms, 1


def agreed(sites: Sequence[Site], queries: Iterator[str], wanted: int) -> list[str]:
    """linkding matches parts of words, and we match words and tags: keep where that is the same."""
    kept: list[str] = []
    for tries, query in enumerate(dict.fromkeys(next(queries) for _ in range(wanted * 40))):
        if len({api_search(query, site)[1] for site in sites}) == 1:
            kept.append(query)
        if len(kept) == wanted:
            print(f"{wanted} of {tries + 1} queries agreed.", file=sys.stderr)
            return kept
    raise SystemExit("The two sites agree on too few queries. Do they hold the same library?")


def workload(sites: Sequence[Site], rounds: int, rng: Random) -> dict[str, list[Request]]:
    size = min(site.size() for site in sites)
    sample = [
        row
        for _ in range(10)
        for row in sites[0]
        .api.ask(f"/api/bookmarks/?offset={rng.randrange(size)}")
        .json()["results"]
    ]
    # Drawn as often as they occur, so common words and tags have their true share.
    words = [word for row in sample for word in re.findall("[a-z]{4,}", row["title"].lower())]
    tag_lists = [[tag for tag in row["tag_names"] if tag.isalnum()] for row in sample]
    tag_lists = [tags for tags in tag_lists if len(tags) > 1]

    def two_tags(pattern: str) -> list[str]:
        queries = iter(lambda: pattern.format(*rng.sample(rng.choice(tag_lists), 2)), None)
        return agreed(sites, queries, rounds)

    one_word = agreed(sites, iter(lambda: rng.choice(words), None), rounds)
    both_tags = two_tags("#{} #{}")
    deep_page = min(100, size // 30)
    return {
        "List page": [partial(page, "/bookmarks")] * rounds,
        "Page 100": [partial(page, f"/bookmarks?page={deep_page - n % 10}") for n in range(rounds)],
        "Word search page": [partial(page, f"/bookmarks?q={quote(q)}") for q in one_word],
        "Two-tag search page": [partial(page, f"/bookmarks?q={quote(q)}") for q in both_tags],
        "API list of 100": [partial(api_list, f"offset={n}") for n in range(rounds)],
        "API list, deep offset": [
            partial(api_list, f"offset={size * 8 // 10 + n}") for n in range(rounds)
        ],
        "API search, word": [partial(api_search, q) for q in one_word],
        "API search, two tags": [partial(api_search, q) for q in both_tags],
        "API search, `or`": [partial(api_search, q) for q in two_tags("#{} or #{}")],
        "API search, `not`": [partial(api_search, q) for q in two_tags("#{} not #{}")],
        "Export": [export] * 3,
        "API save": [
            partial(
                save,
                {
                    "url": f"https://new.example/{uuid.uuid4()}",
                    "title": " ".join(rng.sample(words, 5)),
                    "tag_names": rng.choice(tag_lists),
                },
            )
            for _ in range(rounds)
        ],
    }


def pages_a_second(site: Site) -> float:
    ends = time.monotonic() + LOAD_SECONDS

    def browse(client: Client) -> int:
        served = 0
        while time.monotonic() < ends:
            client.ask(f"/bookmarks?page={served % 10 + 1}")
            served += 1
        return served

    started = time.monotonic()
    with ThreadPoolExecutor(LOAD_CLIENTS) as pool:
        served = sum(pool.map(browse, [site.pages.again() for _ in range(LOAD_CLIENTS)]))
    return served / (time.monotonic() - started)


def report(name: str, ours: Sequence[float], theirs: Sequence[float]) -> None:
    (p50, p95), (their_p50, their_p95) = p50_p95(ours), p50_p95(theirs)
    figures = f"{p50:,.1f} | {p95:,.1f} | {their_p50:,.1f} | {their_p95:,.1f}"
    print(f"| {name} | {figures} | {their_p50 / p50:.1f}× |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("tagtrail", "linkding"):
        parser.add_argument(f"--{name}", nargs=2, metavar=("URL", "TOKEN"), required=True)
    parser.add_argument("--login", nargs=2, metavar=("NAME", "PASSWORD"), required=True)
    parser.add_argument("--library", default="10000", help="a size, or a Netscape HTML file")
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--settle", type=float, default=45, help="seconds for work after an import")
    options = parser.parse_args()
    username, password = options.login
    sites = [
        kind(url, username, password, token)
        for kind, (url, token) in ((Tagtrail, options.tagtrail), (Linkding, options.linkding))
    ]

    print("| ms | Tagtrail p50 | p95 | linkding p50 | p95 | Faster |\n|---|--:|--:|--:|--:|--:|")
    if not any(site.size() for site in sites):
        name = options.library
        file = (
            as_netscape(library(int(name), options.seed))
            if name.isdecimal()
            else Path(name).read_bytes()
        )
        taken = {}
        for site in reversed(sites):
            started = time.perf_counter()
            site.import_and_wait(file)
            taken[site] = [(time.perf_counter() - started) * 1000]
            # Neither should share the disk with what the other has yet to write.
            time.sleep(options.settle)
        report("Import", *(taken[site] for site in sites))

    for name, requests in workload(sites, options.rounds, Random(options.seed)).items():
        times: dict[Site, list[float]] = {site: [] for site in sites}
        for turn, request in enumerate(requests):
            counts = []
            for site in sites[:: -1 if turn % 2 else 1]:
                ms, count = request(site)
                times[site].append(ms)
                counts.append(count)
            if len(set(counts)) > 1:
                raise SystemExit(f"{name}: the sites gave {counts} results for {request}.")
        report(name, *times.values())
    ours, theirs = map(pages_a_second, sites)
    print(f"| List pages a second | {ours:.0f} | | {theirs:.1f} | | {ours / theirs:.1f}× |")


if __name__ == "__main__":
    main()
