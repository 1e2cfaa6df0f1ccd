"""What use leaves around bookmarks: link checks, clicks, rules, saved searches and a bin."""

from django.db import connection

from benchmarks.large_site.libraries import without_indexes
from bookmarks import services
from bookmarks.reader.models import LinkCheck
from bookmarks.upkeep.models import Rule, SavedSearch
from people.models import User

_LINK_CHECKS = """
    INSERT INTO {table} (bookmark_id, owner_id, host, is_requested, wants_text, fills_in, state,
        misses, retries, checked_at, answer, moved_to)
    SELECT id, owner_id, split_part(url, '/', 3), false, false, false,
        CASE WHEN id % 50 = 0 THEN 'moved' ELSE 'alive' END, 0, 0, date_added, '200',
        CASE WHEN id % 50 = 0 THEN url || '/new' ELSE '' END
    FROM bookmarks_bookmark"""
_CLICKS = """
    INSERT INTO bookmarks_click (user_id, tag, page, shared, own, last_day)
    SELECT owner_id, split_part(tags, ' ', 1), page, 0, 1, date_added
    FROM bookmarks_bookmark WHERE id % 20 = 0 AND tags != ''"""


def add_traces(size: float) -> None:
    checks = LinkCheck._meta.db_table
    with connection.cursor() as cursor, without_indexes(checks):
        cursor.execute(_LINK_CHECKS.format(table=checks))
        cursor.execute(_CLICKS)
    members = list(User.objects.order_by("pk")[::10])
    Rule.objects.bulk_create(Rule(owner=it, pattern="news.example", tags="news") for it in members)
    SavedSearch.objects.bulk_create(
        SavedSearch(owner=it, name="To read", search="!unread") for it in members
    )
    binned = [
        services.save_bookmark(owner=members[0], url=f"https://bin.example/{n}", may_fetch=False).pk
        for n in range(round(200 * size))
    ]
    services.delete_bookmarks(owner=members[0], ids=binned)
