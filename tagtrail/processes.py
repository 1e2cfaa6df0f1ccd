"""The three processes of a site. `serve` runs them all; a container runs one."""

import os
import signal
import threading
import time
import warnings

from celery.signals import worker_process_init
from django.core.handlers.wsgi import WSGIHandler
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from tagtrail.celery import app

WEB_THREADS = 4
WORKER_NICENESS = 19


def die_with_parent(signal_number: int = signal.SIGTERM) -> None:
    """An orphan would hold the port against its own replacement."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os.kill(os.getpid(), signal_number)

    threading.Thread(target=watch, daemon=True).start()


def _load_web_application(target: str) -> WSGIHandler:
    die_with_parent(signal.SIGKILL)
    from tagtrail.wsgi import application

    return application


def run_web(*, host: str, port: int, workers: int) -> None:
    Granian(
        "tagtrail.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=WEB_THREADS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    ).serve(target_loader=_load_web_application)


def run_worker(*, concurrency: int) -> None:
    # A rebuild takes every core that it can get, and pages should not wait for it.
    os.nice(WORKER_NICENESS)
    worker_process_init.connect(lambda **_: die_with_parent(signal.SIGKILL), weak=False)
    # Celery's warning about root concerns pickled messages, which are off.
    warnings.filterwarnings("ignore", message="(?s).*superuser privileges")
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(["--quiet", "worker", f"--concurrency={concurrency}", *alone])


def run_beat() -> None:
    app.start(["--quiet", "beat"])
