"""Times each page, fragment, endpoint and admin list of a running site, one request at a time.

The writes come last, and leave the site changed.
"""

import argparse
import re
import time
from collections.abc import Sequence
from http.client import HTTPConnection
from random import Random
from urllib.parse import urlsplit

from benchmarks.client import p50_p95
from benchmarks.large_site.samples import Asker, askers, forget, headers_of
from benchmarks.large_site.visits import Visit, admin_visits, site_visits
from benchmarks.large_site.writes import WRITES
from people.models import User

TARGET_MS = 100


def times_of(visit: Visit, asking: Sequence[Asker], url: str) -> list[float]:
    """Of the requests that were served."""
    server = HTTPConnection(urlsplit(url).netloc, timeout=120)
    times = []
    for asker in asking:
        if not (values := asker.values(visit.blanks)).keys() >= visit.blanks:
            continue
        request = visit.request(values)
        member = User.objects.get(username=values[visit.by]) if visit.by else asker.member
        headers = {**headers_of(member), **request.headers, "Accept-Encoding": "gzip"}
        started = time.perf_counter()
        server.request(visit.method, request.path_url, request.body, headers)
        reply = server.getresponse()
        reply.read()
        if reply.status >= 500:
            raise SystemExit(f"{request.path_url} answered {reply.status} to {asker.member}.")
        if reply.status == 405:
            break
        is_form_again = reply.status == 200 and visit.body and not visit.address.startswith("/api/")
        if reply.status < 400 and not is_form_again:
            times.append((time.perf_counter() - started) * 1000)
    server.close()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="a regular expression for the addresses")
    options = parser.parse_args()
    rng = Random(options.seed)
    members, heaviest = (askers(options.rounds, rng, heaviest=it) for it in (False, True))
    # The owner of the largest library is also the admin.
    plan = [(visit, members) for visit in site_visits()]
    plan += [(visit, []) for visit in admin_visits()]
    plan += [(visit, members) for visit in WRITES]
    timed, slow, unserved = 0, [], []
    print("| ms | Members p50 | p95 | Heaviest p50 | p95 |\n|---|--:|--:|--:|--:|")
    try:
        for visit, asking in plan:
            if not re.search(options.only, str(visit)):
                continue
            columns = [times_of(visit, group, options.url) for group in (asking, heaviest)]
            if not any(columns):
                unserved.append(str(visit))
                continue
            timed += 1
            if max(p50_p95(times)[1] for times in columns if times) > TARGET_MS:
                slow.append(str(visit))
            cells = [
                "{:.0f} | {:.0f}".format(*p50_p95(times)) if times else "|" for times in columns
            ]
            print(f"| `{visit}` | {' | '.join(cells)} |", flush=True)
    finally:
        forget()
    print(f"\n{timed} timed. Over {TARGET_MS} ms at p95: {', '.join(slow) or 'none'}.")
    print(f"\nNever served, as they take no GET or need what no sample has: {' '.join(unserved)}")


if __name__ == "__main__":
    main()
