import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bookmarks.capture.services import create_feed_key
from bookmarks.reader import queue
from bookmarks.reader.models import LinkCheck
from bookmarks.services import delete_bookmarks
from bookmarks.upkeep.rules import save_rule
from bookmarks.upkeep.searches import save_search

PATHS = [
    *("/bookmarks?select=on", "/tags/", "/rules/", "/searches/", "/bin/", "/dead-links/"),
    *("/page-text/", "/feeds/", "/feeds/shared", "/api/bin/", "/api/link-checks/"),
]


@pytest.mark.parametrize("path", PATHS)
def test_queries_do_not_grow_with_rows(save, owner, visit, path):
    client, counts = visit(owner), []
    for n in range(3):
        kept = save(owner, f"t{n}/a", visibility="public")
        queue.join([(kept.pk, owner.pk, kept.url)])
        LinkCheck.objects.update(state="dead")
        delete_bookmarks(owner=owner, ids=[save(owner).pk])
        save_rule(owner=owner, pattern=f"{n}.example", tag_names=["a"])
        save_search(owner=owner, name="Search")
        create_feed_key(owner=owner)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[2] <= counts[1]
