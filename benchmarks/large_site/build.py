"""Fills the empty PostgreSQL database at DATABASE_URL with a made-up site."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from random import Random

from django.core.management import call_command
from django.db import connection, transaction

from benchmarks.large_site.libraries import add_libraries
from benchmarks.large_site.members import add_members
from benchmarks.large_site.racing import add_races
from benchmarks.large_site.traces import add_traces
from people.models import User


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=float, default=1, help="1 is a million bookmarks")
    parser.add_argument("--text", type=float, default=0.01, help="the share that have page text")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.size < 0.01:
        parser.error("--size must be 0.01 or more.")
    if connection.vendor != "postgresql":
        raise SystemExit("Set DATABASE_URL to an empty PostgreSQL database.")
    call_command("migrate", verbosity=0)
    if User.objects.exists():
        raise SystemExit("This database has members already.")
    started = time.monotonic()
    libraries = partial(add_libraries, with_text=options.text)
    steps: dict[str, Callable[[float, Random], None]] = {
        "Members": add_members,
        "Libraries": libraries,
        "Races": add_races,
    }
    for name, add in steps.items():
        with transaction.atomic():
            add(options.size, Random(options.seed))
        print(f"{name} ended at {time.monotonic() - started:.0f} s", flush=True)
    with transaction.atomic():
        add_traces(options.size)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    print(f"Done in {time.monotonic() - started:.0f} s. Now run `tagtrail rebuild`.")


if __name__ == "__main__":
    main()
