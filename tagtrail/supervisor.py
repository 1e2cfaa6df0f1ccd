"""Keeps a few child processes running until told to stop."""

import logging
import signal
import subprocess
import threading
import time
from collections.abc import Mapping
from pathlib import Path

log = logging.getLogger(__name__)

STOP_SECONDS = 10


def supervise(
    commands: Mapping[str, list[str]], environment: Mapping[str, str], *, watch: Path
) -> None:
    """Also restarts them all when the file `watch` changes."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())

    def start(name: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(commands[name], env=environment, stdin=subprocess.DEVNULL)

    children = {name: start(name) for name in commands}
    seen = watch.stat().st_mtime_ns
    try:
        while not stopping.wait(1):
            if (changed_at := watch.stat().st_mtime_ns) != seen:
                seen = changed_at
                _stop(list(children.values()))
            for name, child in children.items():
                if child.poll() is not None:
                    log.warning("The %s ended with status %s; restarting.", name, child.returncode)
                    children[name] = start(name)
    finally:
        _stop(list(children.values()))


def _stop(children: list[subprocess.Popen[bytes]]) -> None:
    for child in children:
        child.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for child in children:
        try:
            child.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()
