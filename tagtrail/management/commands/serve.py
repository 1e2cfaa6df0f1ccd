import os
import socket
import sys
import threading
import time
from argparse import ArgumentParser
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandError
from django.db import connections

from common.commands import SiteCommand
from people.first_run import first_run_path
from tagtrail import processes
from tagtrail.supervisor import supervise

PARTS = ("web", "worker", "beat")


class Command(SiteCommand):
    help = "Run the site: the web server, the Celery worker and Celery beat."

    # A child of `serve`, which has migrated already.
    is_child = "TAGTRAIL_LISTENING" in os.environ
    needs_database = not is_child

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--workers", type=int, default=2, help="web processes (2)")
        parser.add_argument("--jobs", type=int, default=3, help="jobs run at once (3)")
        parser.add_argument("--only", choices=PARTS, help="run one part, as a container does")

    def handle(self, *, only: str | None, **options: Any) -> None:
        host, port = options["host"], options["port"]
        if min(options["workers"], options["jobs"]) < 1:
            raise CommandError("--workers and --jobs must be 1 or more.")
        if self.is_child and only:
            self._run_part(only, options)
            return
        listening = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        if only in (None, "web"):
            _check_free(host, port)
            self._announce(listening)
        connections.close_all()
        passed_on = [f"--{name}={options[name]}" for name in ("host", "port", "workers", "jobs")]
        supervise(
            {
                part: [sys.executable, "-m", "tagtrail", "serve", f"--only={part}", *passed_on]
                for part in ([only] if only else PARTS)
            },
            os.environ | {"TAGTRAIL_LISTENING": listening, "CELERY_SKIP_CHECKS": "1"},
            watch=settings.SECRET_KEY_FILE,
        )

    def _announce(self, listening: str) -> None:
        reachable = listening.replace("0.0.0.0", "127.0.0.1").replace("[::]", "[::1]")
        settings.ADDRESS_FILE.write_text(reachable)
        address = settings.BASE_URL if settings.BASE_URL_IS_STATED else reachable
        self.stderr.write(f"Tagtrail is starting at {address}, with data in {settings.DATA_DIR}")
        path = first_run_path()

        def say_when_ready() -> None:
            _wait_for_listener(reachable)
            self.stderr.write("Ready. Press Ctrl+C to stop.")
            if path:
                self.stdout.write(f"Open this link to create the admin account: {address}{path}")
                self.stdout.flush()

        threading.Thread(target=say_when_ready, daemon=True).start()

    def _run_part(self, part: str, options: dict[str, Any]) -> None:
        processes.die_with_parent()
        connections.close_all()
        if part == "web":
            _, host = _resolve(options["host"])
            processes.run_web(host=host, port=options["port"], workers=options["workers"])
        elif part == "worker":
            processes.run_worker(concurrency=options["jobs"])
        else:
            processes.run_beat()


def _resolve(host: str) -> tuple[socket.AddressFamily, str]:
    family, _, _, _, address = min(socket.getaddrinfo(host, None))
    return family, str(address[0])


def _wait_for_listener(address: str) -> None:
    parts = urlsplit(address)
    while True:
        try:
            socket.create_connection((parts.hostname, parts.port or 0), timeout=1).close()
        except OSError:
            time.sleep(0.1)
        else:
            return


def _check_free(host: str, port: int) -> None:
    try:
        family, address = _resolve(host)
        socket.create_server((address, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error
