from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from common import worker
from common.jobs import job, wake_worker
from common.models import Job

MAX_WAKE_UPS = 16


@shared_task
def work() -> None:
    # One job a task, so that a stopping worker has little to finish.
    if worker.run_next() and worker.due_jobs().exists():
        wake_worker()


@shared_task(expires=10)
def sweep() -> None:
    (settings.DATA_DIR / "swept").touch()  # For health checks.
    worker.release_lapsed()
    worker.schedule_periodic()
    for _ in range(worker.due_jobs()[:MAX_WAKE_UPS].count()):
        wake_worker()


@job(every=timedelta(hours=6))
def tidy(key: str) -> None:
    old = Job.objects.filter(finished_at__lt=timezone.now() - timedelta(days=7))
    old.filter(due_at=None, leased_until=None).delete()
    call_command("clearsessions")
