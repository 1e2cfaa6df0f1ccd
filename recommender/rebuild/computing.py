"""The work of each kind of step."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from django.utils.module_loading import import_string
from threadpoolctl import threadpool_limits

from recommender.core.community import Community
from recommender.core.packing import pack_community, unpack_community
from recommender.models import Generation, Suggestions
from recommender.rebuild import artifacts, changes, sources
from recommender.rebuild.steps import MEMBER_STEPS, SITE_STEPS

PUBLIC = "public data"

# Jobs are the unit of parallelism; BLAS threads on top of them would only contend.
_one_thread = threadpool_limits.wrap(limits=1)


def take_snapshot(generation: Generation) -> None:
    """Every later step reads this copy, so that all of them see one and the same site."""
    Generation.objects.filter(pk=generation.pk).update(
        fingerprint=changes.public_fingerprint(),
        bookmarks=changes.public_size(),
        members=changes.members().count(),
    )
    artifacts.store(generation, PUBLIC, pack_community(sources.public_community()))


@_one_thread
def compute_for_site(generation: Generation, name: str) -> None:
    import_string(SITE_STEPS[name])(generation, _public(generation, generation.started_at))


@_one_thread
def compute_for_members(generation: Generation, user_ids: Sequence[int]) -> None:
    # Stamped first: a change made while we read leaves the member due for another turn.
    stamps = changes.stamps(changes.members().filter(pk__in=user_ids))
    public, own = _public(generation, generation.started_at), sources.own_community(list(stamps))
    for step in MEMBER_STEPS:
        import_string(step)(generation, public, own, list(stamps))
    Suggestions.objects.bulk_create(
        [
            Suggestions(generation=generation, user_id=user, stamp=stamps[user])
            for user in changes.members().filter(pk__in=stamps).values_list("pk", flat=True)
        ],
        update_conflicts=True,
        unique_fields=["generation", "user"],
        update_fields=["stamp"],
    )


@lru_cache(maxsize=1)
def _public(generation: Generation, started_at: datetime) -> Community:
    """The time is part of the key because a restored backup uses ids again."""
    return unpack_community(artifacts.load(generation, PUBLIC))
