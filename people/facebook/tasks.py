from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from common.jobs import job
from people.facebook import friends, graph
from people.facebook.models import Connection

DAY = timedelta(days=1)


@job(lane="fetch")
def sync_friends(key: str) -> timedelta | None:
    """Runs daily for as long as the token lives. The job table retries a passing fault."""
    connection = Connection.objects.filter(user=int(key)).exclude(encrypted_token="").first()
    if not connection or not settings.FACEBOOK_APP_ID:
        return None
    try:
        friends.sync(connection)
    except graph.Throttled as throttled:
        if throttled.is_app_wide:
            calm = timezone.now() + throttled.wait
            sync_friends.rows().filter(due_at__lt=calm).update(due_at=calm)
        return throttled.wait
    return DAY


@job(lane="fetch", every=DAY)
def resume_syncs(key: str) -> None:
    """A sync that was given up during a long outage starts again."""
    if settings.FACEBOOK_APP_ID:
        stopped = sync_friends.rows().filter(due_at=None, leased_until=None, failures__gt=0)
        stopped.update(due_at=timezone.now(), failures=0)
