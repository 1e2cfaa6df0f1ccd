"""Times a full rebuild by Celery workers of its own. Stop the site's workers first. Linux only."""

import argparse
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from recommender.models import Generation
from recommender.tasks import rebuild_step, start_rebuild


def _peaks_mib(pid: int) -> Iterator[float]:
    """Of a process and of each one below it."""
    with suppress(OSError):
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
        yield int(peak[1]) / 1024 if peak else 0
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _peaks_mib(int(child))


def time_rebuild(workers: int) -> None:
    command = [sys.executable, "-m", "tagtrail", "serve", "--only=worker", f"--jobs={workers}"]
    with subprocess.Popen(command) as worker:
        try:
            start_rebuild()
            first = rebuild_step.rows().exclude(leased_until=None)
            while not first.exists():
                time.sleep(0.05)
            started, peak = time.monotonic(), 0.0
            while Generation.objects.building().exists():
                if failed := rebuild_step.rows().filter(failures__gt=0).first():
                    raise SystemExit(failed.error)
                peak = max(peak, *_peaks_mib(worker.pid))
                time.sleep(0.5)
            seconds = time.monotonic() - started
        finally:
            worker.terminate()
    cpu = Generation.objects.serving().get().work_seconds
    print(f"| {workers} | {seconds:.0f} | {cpu:.0f} | {peak:,.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    counts = parser.parse_args().workers
    print("| Workers | Seconds | CPU in its steps | Peak MiB a worker |\n|--:|--:|--:|--:|")
    for workers in counts:
        time_rebuild(workers)


if __name__ == "__main__":
    main()
