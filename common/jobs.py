"""Declaring background work, and asking for it. `common.worker` runs it."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, get_args

from celery import current_app
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from common.bulk import insert_rows
from common.models import Job

log = logging.getLogger(__name__)

Lane = Literal["quick", "import", "fetch", "rebuild"]
LANES: tuple[Lane, ...] = get_args(Lane)
Handler = Callable[[str], timedelta | None]

AT_ONCE = timedelta(0)
BROKER_RETRY_SECONDS = 5

kinds: dict[str, "JobKind"] = {}
_broker_retry_at = 0.0


@dataclass(frozen=True)
class JobKind:
    name: str
    handler: Handler
    lane: Lane
    every: timedelta | None

    def enqueue(self, key: object = "", *, delay: timedelta = AT_ONCE) -> None:
        """Ask for a run, in the caller's transaction. Requests for one key merge into the
        earliest, and one made during a run causes another run after it."""
        insert_rows(
            Job,
            ["kind", "key", "lane", "due_at", "failures", "error"],
            [(self.name, str(key), self.lane, timezone.now() + delay, 0, "")],
            on_conflict="(kind, key) DO UPDATE SET lane = excluded.lane, due_at = CASE"
            " WHEN common_job.due_at < excluded.due_at THEN common_job.due_at"
            " ELSE excluded.due_at END",
        )
        if not delay:
            transaction.on_commit(wake_worker)

    def rows(self) -> QuerySet[Job]:
        return Job.objects.filter(kind=self.name)


def job(*, lane: Lane = "quick", every: timedelta | None = None) -> Callable[[Handler], JobKind]:
    """Declare an idempotent handler in an app's `tasks.py`.

    It gets its key as a string. It may return a delay, to be run again after it: long work
    does a few seconds' worth and returns AT_ONCE, so that other lanes get their turn.
    With `every`, the sweep also runs it on that schedule, with an empty key.
    """

    def register(handler: Handler) -> JobKind:
        name = f"{handler.__module__.removesuffix('.tasks')}.{handler.__name__}"
        kinds[name] = JobKind(name, handler, lane, every)
        return kinds[name]

    return register


def wake_worker() -> None:
    global _broker_retry_at
    if time.monotonic() < _broker_retry_at:
        return
    try:
        current_app.send_task("common.tasks.work", expires=60, ignore_result=True)
    except Exception as error:  # Whatever the broker's fault, the sweep finds the row later.
        log.warning("The broker is away, so jobs will wait: %s", error)
        _broker_retry_at = time.monotonic() + BROKER_RETRY_SECONDS
