"""Times the commands on a site whose workers are stopped, with each one's peak memory."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from people.models import User


def timed(name: str, *arguments: object, output: Path | None = None) -> None:
    started = time.monotonic()
    with (output or Path(os.devnull)).open("wb") as file:
        command = [sys.executable, "-m", "tagtrail", *map(str, arguments)]
        process = subprocess.Popen(command, stdout=file)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{name} failed.")
    seconds, cpu = time.monotonic() - started, usage.ru_utime + usage.ru_stime
    print(f"| {name} | {seconds:.1f} | {cpu:.1f} | {usage.ru_maxrss / 1024:.0f} |", flush=True)


def _for_member(function: str, username: str) -> list[str]:
    """What a page does that has no command."""
    call = f"accounts.{function}(User.objects.get(username={username!r}))"
    return ["shell", "--command", f"from tagtrail import accounts; {call}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = ["small", "export", "import", "backup", "restore"]
    parser.add_argument("--only", nargs="+", choices=steps, default=steps)
    wanted = parser.parse_args().only
    largest = User.objects.filter(library__size__gt=0).order_by("-library__size", "pk")[0].username
    print("| | Seconds | Of its own CPU | Peak MiB |\n|---|--:|--:|--:|", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        exported, backup = Path(folder, "export"), Path(folder, "backup.zip")
        export = ("export_bookmarks", "--user", largest, "--format")
        if "small" in wanted:
            for name in ("token", "reset_link"):
                timed(f"`{name}`", name, largest)
        if "export" in wanted:
            for kind in ("json", "csv"):
                timed(f"Export the largest library as {kind}", *export, kind)
        if {"export", "import"} & set(wanted):
            timed("Export the largest library as html", *export, "html", output=exported)
        if "export" in wanted:
            timed("Download all of that member's data", *_for_member("all_data", largest))
        if {"backup", "restore"} & set(wanted):
            timed("`backup`", "backup", backup)
        if "restore" in wanted:
            timed("`restore`, with its own backup first", "restore", backup)
        if "import" in wanted:
            newcomer = User.objects.create_user(f"newcomer{time.time():.0f}").username
            timed("Import it for a new member", "import_bookmarks", exported, "--user", newcomer)
            timed("Delete that account", *_for_member("delete_member", newcomer))


if __name__ == "__main__":
    main()
