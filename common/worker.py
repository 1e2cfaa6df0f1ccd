"""Claiming and running job rows."""

import logging
import threading
import time
import traceback
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError, connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from common.errors import Refused
from common.jobs import LANES, JobKind, kinds
from common.logs import without_secrets
from common.models import Job

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
MAX_FAILURES = 8

_last_turn = dict.fromkeys(LANES, 0.0)


def due_jobs() -> QuerySet[Job]:
    return Job.objects.filter(due_at__lte=timezone.now(), leased_until=None, kind__in=kinds)


def run_next(only: Collection[JobKind] = ()) -> bool:
    """Run one due job, from the lane that is least served. False if none is due."""
    due = due_jobs().filter(kind__in=[kind.name for kind in only]) if only else due_jobs()
    running = Counter(Job.objects.exclude(leased_until=None).values_list("lane", flat=True))
    for lane in sorted(LANES, key=lambda lane: (running[lane], _last_turn[lane])):
        for row in due.filter(lane=lane).order_by("due_at")[:8]:
            now = timezone.now()
            if due.filter(pk=row.pk).update(due_at=None, leased_until=now + LEASE, started_at=now):
                _last_turn[lane] = time.monotonic()
                row.started_at = now
                _run(row)
                return True
    return False


def run_until_done(*only: JobKind, key: object = None) -> None:
    """For commands: do these jobs here, or wait for the worker that got there first."""
    started = timezone.now()
    ours = Job.objects.filter(kind__in=[kind.name for kind in only])
    if key is not None:
        ours = ours.filter(key=str(key))
    while True:
        if failed := ours.filter(failures__gt=0, finished_at__gte=started).first():
            raise Refused(f"{failed} failed: {failed.error.strip().splitlines()[-1]}")
        if not ours.filter(Q(due_at__isnull=False) | Q(leased_until__isnull=False)).exists():
            return
        if not run_next(only):
            release_lapsed()
            time.sleep(0.1)


def release_lapsed() -> None:
    """Give the jobs of dead workers back. A job that keeps killing its worker is given up."""
    now = timezone.now()
    lapsed = Job.objects.filter(leased_until__lt=now)
    if lapsed.exists():
        with transaction.atomic():
            lapsed.filter(failures__lt=MAX_FAILURES).update(due_at=now)
            lapsed.update(
                leased_until=None, failures=F("failures") + 1, error="Its worker was stopped."
            )


def schedule_periodic() -> None:
    periodic = {name: kind for name, kind in kinds.items() if kind.every}
    rows = Job.objects.filter(kind__in=periodic, key="")
    known = {row.kind: row for row in rows}
    for name, kind in periodic.items():
        if name not in known:
            kind.enqueue()
        elif kind.every and known[name].state in ("done", "failed"):
            kind.enqueue(delay=kind.every)


def _run(row: Job) -> None:
    kind = kinds[row.kind]
    # A worker that outlived its lease must not release its successor's.
    claim = Job.objects.filter(pk=row.pk, started_at=row.started_at)
    failures, error = 0, ""
    try:
        with _renewing(claim):
            again = kind.handler(row.key)
    except Exception:
        log.exception("Job %s failed", row.kind)
        failures, error = row.failures + 1, without_secrets(traceback.format_exc())
        again = timedelta(seconds=3**failures) if failures < MAX_FAILURES else None
    with transaction.atomic():
        claim.update(leased_until=None, finished_at=timezone.now(), failures=failures, error=error)
        if again is not None:
            kind.enqueue(row.key, delay=again)


@contextmanager
def _renewing(claim: QuerySet[Job]) -> Iterator[None]:
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(LEASE.total_seconds() / 4):
            try:
                claim.exclude(leased_until=None).update(leased_until=timezone.now() + LEASE)
            except DatabaseError:
                log.warning("A lease could not be renewed.")
            finally:
                connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
