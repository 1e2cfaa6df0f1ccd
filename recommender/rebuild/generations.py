"""Takes a generation through its stages: snapshot, site steps, blocks of members, serving.

A stage's steps are written only when the stage before it is done, so any step that exists may
run. Each function returns the names of the steps that it made due.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError
from django.db.models import Sum
from django.utils import timezone

from recommender.models import Artifact, Generation, Step
from recommender.rebuild import changes
from recommender.rebuild.steps import SITE_STEPS

SNAPSHOT = "snapshot"
BLOCK_MEMBERS = 1000
BLOCK_BOOKMARKS = 60_000


def begin() -> list[str]:
    """Gives up any generation that is still being built. Call it in a transaction."""
    Generation.objects.building().delete()
    generation, is_ours = Generation.objects.get_or_create(state=Generation.State.BUILDING)
    return [generation.steps.create(name=SNAPSHOT).name] if is_ours else []


def perform(step: Step) -> None:
    from recommender.rebuild import computing

    generation, started = step.generation, time.process_time()
    with _unless_dropped(generation):
        if step.name == SNAPSHOT:
            computing.take_snapshot(generation)
        elif step.name in SITE_STEPS:
            computing.compute_for_site(generation, step.name)
        elif step.last_user:
            block = changes.members().filter(pk__range=(step.first_user, step.last_user))
            computing.compute_for_members(generation, list(block.values_list("pk", flat=True)))
    step.work_seconds = time.process_time() - started


def finish(step: Step) -> list[str]:
    """Call it in a transaction."""
    generation = (
        Generation.objects.building().select_for_update(no_key=True).filter(steps=step).first()
    )
    if not generation:
        return []
    unfinished = generation.steps.filter(finished_at=None)
    done = unfinished.filter(pk=step.pk)
    if not done.update(finished_at=timezone.now(), work_seconds=step.work_seconds):
        return []
    if unfinished.exists():
        return []
    if step.name == SNAPSHOT:
        following = [Step(generation=generation, name=name) for name in SITE_STEPS]
    else:
        following = [] if step.last_user else list(_blocks(generation))
    if not following:
        _serve(generation)
    return [step.name for step in Step.objects.bulk_create(following)]


def refresh_changed_members() -> bool:
    """Computes their suggestions again, within the serving generation. True if more are due."""
    from recommender.rebuild import computing

    if not (generation := Generation.objects.serving().first()):
        return False
    if changed := changes.changed_members(generation):
        with _unless_dropped(generation):
            computing.compute_for_members(generation, changed[:BLOCK_MEMBERS])
    return len(changed) > BLOCK_MEMBERS


def _blocks(generation: Generation) -> Iterator[Step]:
    sizes = list(changes.members().order_by("pk").values_list("pk", "library__size"))
    start = bookmarks = number = 0
    for end, (user, size) in enumerate(sizes, 1):
        bookmarks += size or 0
        if end - start >= BLOCK_MEMBERS or bookmarks >= BLOCK_BOOKMARKS or end == len(sizes):
            number += 1
            name = f"block {number}"
            yield Step(generation=generation, name=name, first_user=sizes[start][0], last_user=user)
            start, bookmarks = end, 0


def _serve(generation: Generation) -> None:
    Generation.objects.serving().delete()
    generation.state, generation.finished_at = Generation.State.SERVING, timezone.now()
    generation.work_seconds = generation.steps.aggregate(total=Sum("work_seconds"))["total"]
    generation.save()


@contextmanager
def _unless_dropped(generation: Generation) -> Iterator[None]:
    """A generation can be replaced while a job still works for it, which is no failure."""
    try:
        yield
    except (IntegrityError, Artifact.DoesNotExist):
        if Generation.objects.filter(pk=generation.pk).exists():
            raise
