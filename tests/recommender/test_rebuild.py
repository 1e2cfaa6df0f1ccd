from datetime import timedelta

import pytest
import time_machine
from django.core.management import CommandError
from django.utils import timezone

from common import worker
from common.models import Job
from races.models import Entry, Race
from recommender import tasks
from recommender.models import Generation, Step, Suggestions
from recommender.rebuild import artifacts, changes, computing, generations
from tests.recommender.site import ASYNC, BREAD, RYE, SERDE, TOKIO, reasons, rebuild, share


class Killed(BaseException):
    """Passes the worker's error handling by, as a kill would."""


@pytest.fixture
def later(db):
    """Moves the clock on, and lets the periodic check and the worker do their work."""
    with time_machine.travel(timezone.now()) as clock:

        def later(**span):
            clock.shift(timedelta(**span))
            worker.release_lapsed()
            tasks.keep_fresh.enqueue()
            while worker.run_next():
                pass
            assert not Job.objects.filter(failures__gt=0).values_list("error")

        yield later


@pytest.fixture
def olive(api, owner, stranger, make_user):
    share(owner, ASYNC)
    share(stranger, ASYNC, TOKIO)
    share(make_user("bea"), BREAD, RYE)
    return api(owner)


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(changes, "SMALL_SITE_BOOKMARKS", 2)


def serving():
    return Generation.objects.serving().get().pk


def test_the_command_reports_and_leaves_one_generation(olive):
    rebuild()
    assert "for 3 members from 5 public bookmarks" in rebuild()
    assert (Generation.objects.count(), Suggestions.objects.count()) == (1, 3)


def test_public_data_may_span_many_rows(olive, monkeypatch):
    monkeypatch.setattr(artifacts, "PART_BYTES", 500)
    rebuild()
    assert list(reasons(olive, "pages")) == [TOKIO]


def test_the_command_works_on_an_empty_site(db):
    assert "for 0 members" in rebuild()


def test_a_small_site_follows_changes_with_no_command(olive, stranger, later):
    later(seconds=1)
    assert list(reasons(olive, "pages")) == [TOKIO]
    share(stranger, SERDE)
    later(seconds=45)
    assert list(reasons(olive, "pages")) == [TOKIO, SERDE]


def test_an_unchanged_site_is_left_alone(olive, later):
    later(seconds=1)
    first = serving()
    later(days=2)
    assert serving() == first
    assert not tasks.refresh_members.rows().exists()


def test_a_private_bookmark_refreshes_its_owner_alone(olive, owner, later):
    later(seconds=1)
    first = serving()
    share(owner, BREAD, visibility="private")
    assert changes.changed_members(Generation.objects.get()) == [owner.pk]
    later(minutes=5)
    assert RYE in reasons(olive, "pages")
    assert serving() == first


def test_one_bookmark_does_not_rebuild_a_large_site(olive, owner, later, large):
    later(seconds=1)
    first = serving()
    share(owner, BREAD)
    later(minutes=30)
    assert RYE in reasons(olive, "pages")
    assert serving() == first
    later(hours=1)
    assert serving() != first


def test_a_large_site_waits_for_a_large_race(olive, owner, later, large, monkeypatch):
    monkeypatch.setattr(changes, "LARGE_RACE", 1)
    later(seconds=1)
    first, start = serving(), timezone.now() + timedelta(hours=2)
    share(owner, BREAD)
    race = Race.objects.create(
        owner=owner, distance_m=1000, starts_at=start, ends_at=start + timedelta(hours=9)
    )
    Entry.objects.create(race=race, user=owner)
    later(minutes=115)
    race.entries.update(started_at=start)
    later(hours=1)
    assert serving() == first
    race.entries.update(finished=True, time_s=3000)
    later(minutes=1)
    assert serving() != first


def test_a_large_import_does(olive, stranger, later, large, save):
    later(seconds=1)
    first = serving()
    for _ in range(101):
        save(stranger, "rust", visibility="public")
    later(minutes=2)
    assert serving() != first


def test_a_killed_worker_costs_only_its_block(olive, stranger, later, run_jobs, monkeypatch):
    rebuild()
    first, compute, blocks = serving(), computing.compute_for_members, []

    def dies_once(generation, user_ids):
        if generation.pk != first:
            blocks.append(user_ids)
        compute(generation, user_ids)
        if blocks.count(user_ids) == 1 and user_ids == [stranger.pk]:
            raise Killed

    monkeypatch.setattr(computing, "compute_for_members", dies_once)
    monkeypatch.setattr(generations, "BLOCK_MEMBERS", 1)
    share(stranger, SERDE)
    tasks.start_rebuild()
    with pytest.raises(Killed):
        run_jobs()
    while worker.run_next():
        pass
    assert serving() == first
    assert list(reasons(olive, "pages")) == [TOKIO]

    later(seconds=31)
    assert list(reasons(olive, "pages")) == [TOKIO, SERDE]
    assert (len(blocks), blocks.count([stranger.pk])) == (4, 2)


def test_a_failed_rebuild_leaves_the_last_one_serving_and_is_begun_again(olive, later, monkeypatch):
    rebuild()
    first = serving()
    with monkeypatch.context() as patch:
        patch.setattr(computing, "take_snapshot", lambda generation: 1 / 0)
        with pytest.raises(CommandError, match="ZeroDivisionError"):
            rebuild()
    assert (serving(), list(reasons(olive, "pages"))) == (first, [TOKIO])
    Job.objects.update(due_at=None)
    later(minutes=1)
    assert serving() != first


def test_a_step_of_a_replaced_rebuild_changes_nothing(olive, run_jobs):
    tasks.start_rebuild()
    stale = Step.objects.select_related("generation").get()
    tasks.start_rebuild()
    assert generations.finish(stale) == []
    run_jobs()
    assert serving() != stale.generation.pk


def test_a_large_library_is_read_again_only_after_a_lull(owner, save, monkeypatch, time_machine):
    monkeypatch.setattr(changes, "LARGE_LIBRARY", 1)
    time_machine.move_to("2027-03-03 12:00Z", tick=False)
    generation = Generation.objects.create()
    save(owner)
    assert changes.changed_members(generation) == [owner.pk]
    save(owner)
    assert changes.changed_members(generation) == []
    time_machine.shift(changes.LULL)
    assert changes.changed_members(generation) == [owner.pk]
