from datetime import UTC, date, datetime, time, timedelta

from django.conf import settings
from django.utils import timezone

from bookmarks.selectors import POPULAR_KEPT, count_popular_tags
from bookmarks.sharing import send_digest
from common.jobs import job
from people.models import User

DIGEST_BLOCK = 200


@job()
def digest_block(key: str) -> None:
    day, after = key.split()
    since = datetime.combine(date.fromisoformat(day), time.min, UTC)
    block = list(User.objects.filter(is_active=True, pk__gt=after).order_by("pk")[:DIGEST_BLOCK])
    for user in block:
        send_digest(user=user, since=since, until=since + timedelta(days=1))
    if len(block) == DIGEST_BLOCK:
        digest_block.enqueue(f"{day} {block[-1].pk}")


@job(every=timedelta(hours=1))
def start_digests(key: str) -> None:
    first_block = f"{timezone.now().date() - timedelta(days=1)} 0"
    if not digest_block.rows().filter(key=first_block).exists():
        digest_block.enqueue(first_block)


@job(every=POPULAR_KEPT / 2)
def recount_popular_tags(key: str) -> None:
    """So that no visitor waits for it. Without Redis, each web process has a cache of its own."""
    if settings.REDIS_URL:
        count_popular_tags()
