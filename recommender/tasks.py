from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from common.jobs import AT_ONCE, JobKind, job
from recommender.models import Generation, Step
from recommender.rebuild import changes, generations

REST_PER_RUN = 4
LONGEST_REST = timedelta(seconds=30)


@job(every=timedelta(seconds=5))
def keep_fresh(key: str) -> None:
    serving = Generation.objects.serving().first()
    if not _is_rebuilding():
        was_given_up = Generation.objects.building().exists()
        if was_given_up or not serving or changes.is_outdated(serving):
            start_rebuild()
    if serving and _has_rested(refresh_members) and changes.changed_members(serving):
        refresh_members.enqueue()


@job(lane="rebuild")
def rebuild_step(name: str) -> None:
    due = Step.objects.filter(generation__in=Generation.objects.building(), finished_at=None)
    if step := due.filter(name=name).select_related("generation").first():
        generations.perform(step)
        with transaction.atomic():
            for following in generations.finish(step):
                rebuild_step.enqueue(following)


@job(lane="rebuild")
def refresh_members(key: str) -> timedelta | None:
    return AT_ONCE if generations.refresh_changed_members() else None


@transaction.atomic
def start_rebuild() -> None:
    # The old steps' jobs go too, with their count of failures.
    rebuild_step.rows().filter(leased_until=None).delete()
    for name in generations.begin():
        rebuild_step.enqueue(name)


def _is_rebuilding() -> bool:
    """Judged by the jobs, so that a rebuild whose job was given up is begun again."""
    return rebuild_step.rows().exclude(due_at=None, leased_until=None).exists()


def _has_rested(kind: JobKind) -> bool:
    """So that a huge library that keeps changing does not keep a worker to itself."""
    last = kind.rows().first()
    if not (last and last.started_at and last.finished_at):
        return True
    rest = min(REST_PER_RUN * (last.finished_at - last.started_at), LONGEST_REST)
    return not last.leased_until and timezone.now() >= last.finished_at + rest
