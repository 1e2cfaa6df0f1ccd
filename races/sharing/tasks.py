from datetime import timedelta

from common.jobs import job
from races.sharing import club_page


@job(lane="fetch")
def post_to_page(key: str) -> timedelta | None:
    return club_page.send(int(key))
