from contextlib import suppress
from datetime import timedelta

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone

from common import jobs, worker
from common.errors import Refused
from common.models import Job


@pytest.fixture
def declare(db):
    """Jobs of the test's own, in place of the site's."""
    real = dict(jobs.kinds)
    jobs.kinds.clear()
    yield lambda handler, **options: jobs.job(**options)(handler)
    jobs.kinds.clear()
    jobs.kinds.update(real)


def later(**delay):
    return time_machine.travel(timezone.now() + timedelta(**delay))


def test_requests_for_one_key_merge_into_the_earliest(declare, run_jobs):
    ran = []
    kind = declare(lambda key: ran.append(key))
    for delay in (60, 0, 60):
        kind.enqueue(7, delay=timedelta(seconds=delay))
    run_jobs()
    with later(minutes=2):
        run_jobs()
    assert ran == ["7"]


def test_a_job_goes_with_its_transaction(declare):
    with suppress(ZeroDivisionError), transaction.atomic():
        declare(lambda key: None).enqueue()
        raise ZeroDivisionError
    assert not worker.run_next()


def test_a_request_during_a_run_waits_for_it_and_then_runs(declare, run_jobs):
    overlapped = []

    def handler(key):
        if not overlapped:
            kind.enqueue()
        overlapped.append(worker.run_next())

    kind = declare(handler)
    kind.enqueue()
    run_jobs()
    assert overlapped == [False, False]


def test_a_failing_job_is_retried_and_then_given_up(declare):
    kind = declare(lambda key: 1 / 0)
    kind.enqueue()
    with pytest.raises(Refused, match="ZeroDivisionError"):
        worker.run_until_done(kind)
    assert (Job.objects.get().state, worker.run_next()) == ("retrying", False)
    for day in range(1, 12):
        with later(days=day):
            worker.run_next()
    assert (Job.objects.get().state, Job.objects.get().failures) == ("failed", worker.MAX_FAILURES)


def test_a_dead_workers_job_is_taken_up_when_its_lease_ends(declare):
    declare(lambda key: None).enqueue()
    Job.objects.update(due_at=None, leased_until=timezone.now() + worker.LEASE)
    worker.release_lapsed()
    assert not worker.run_next()
    with later(minutes=1):
        worker.release_lapsed()
        assert worker.run_next()
    assert Job.objects.get().state == "done"


def test_a_busy_lane_does_not_starve_another(declare, run_jobs):
    ran = []

    def rebuild(key):
        ran.append("rebuild")

    def fetch(key):
        ran.append("fetch")

    for block in range(10):
        declare(rebuild, lane="rebuild").enqueue(block)
    declare(fetch, lane="fetch").enqueue()
    run_jobs()
    assert "fetch" in ran[:2]


def test_a_periodic_job_keeps_its_schedule(declare, run_jobs):
    ran = []
    declare(lambda key: ran.append(key), every=timedelta(hours=1))
    counts = []
    for minutes in (0, 1, 30, 62):
        with later(minutes=minutes):
            worker.schedule_periodic()
            run_jobs()
        counts.append(len(ran))
    assert counts == [1, 1, 1, 2]
