"""Everyone's bookmarks, stored in the order of their dates, as they would have arrived.

They are copied in with the indexes off, and the counters are then summed in SQL: a million
single saves would take hours.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from random import Random
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from benchmarks.large_site.members import CIRCLE
from benchmarks.libraries import SPAN, Vocabulary
from bookmarks.core.terms import index_terms
from bookmarks.core.urls import page_of
from bookmarks.search.schema import stored_terms
from common.core.batches import batched
from people.models import User

BOOKMARKS = 1_000_000
TAGS = 100_000
LARGEST_LIBRARY = 100_000
MOST_SAVERS = 5_000
KNOWN_PAGES = 100_000

_COPY = """COPY bookmarks_bookmark (owner_id, page, visibility, unread, is_archived, may_fetch,
    is_dead, revision, date_added, date_modified, tags, url, title, description, notes, terms)
    FROM STDIN"""
_COUNTERS = """
    INSERT INTO bookmarks_library (owner_id, size, archived, unread, public, revision, changed_at)
    SELECT owner_id, count(*), count(*) FILTER (WHERE is_archived),
        count(*) FILTER (WHERE unread AND NOT is_archived),
        count(*) FILTER (WHERE visibility = 'public'), 1, max(date_added)
    FROM bookmarks_bookmark GROUP BY 1;
    INSERT INTO bookmarks_tag (owner_id, name, count, public_count, date_added)
    SELECT owner_id, tag, count(*), count(*) FILTER (WHERE visibility = 'public'), min(date_added)
    FROM bookmarks_bookmark, string_to_table(tags, ' ') tag GROUP BY 1, 2 ORDER BY 5;
    INSERT INTO bookmarks_cell (page, tag, assignments, weight, savers)
    SELECT page, tag, count(*), count(*), sum(owner_id)
    FROM bookmarks_bookmark, string_to_table(tags, ' ') tag WHERE visibility = 'public'
    GROUP BY 1, 2 ORDER BY min(id)"""


class Page(NamedTuple):
    key: int
    url: str
    title: str
    tags: list[str]


class Web:
    """Pages are made up when they are first saved."""

    def __init__(self, size: float, rng: Random) -> None:
        self.rng = rng
        self.words = Vocabulary(rng, 20_000)
        self.tags = Vocabulary(rng, round(TAGS * size))
        self.hosts = Vocabulary(rng, round(50_000 * size))
        self.known: dict[int, Page] = {}
        self.made = 0

    def new_page(self) -> Page:
        self.made += 1
        title = self.words.draw(self.rng.randint(3, 9))
        url = f"https://{self.hosts.draw(1)[0]}.example/{'-'.join(title[:3])}-{self.made}"
        return Page(page_of(url), url, " ".join(title).capitalize(), self.tags.draw(5))

    def known_page(self, rank: int) -> Page:
        if rank not in self.known:
            self.known[rank] = self.new_page()
        return self.known[rank]


def add_libraries(size: float, rng: Random, with_text: float) -> None:
    texts: list[tuple[int, int, str]] = []
    members = list(User.objects.order_by("pk").values_list("pk", "default_visibility"))
    with connection.cursor() as cursor:
        with without_indexes("bookmarks_bookmark", "bookmarks_tag", "bookmarks_cell"):
            with cursor.copy(_COPY) as copy:
                for row in _bookmarks(members, size, rng, with_text, texts):
                    copy.write_row(row)
            cursor.execute("SET LOCAL work_mem = '512MB'")
            cursor.execute(_COUNTERS)
        for batch in batched(texts, 20_000):
            cursor.execute(
                "INSERT INTO bookmarks_pagetext (bookmark_id, text, fetched_at)"
                " SELECT id, text, now() FROM unnest(%s::bigint[], %s::bigint[], %s::text[])"
                " AS texts(owner_id, page, text) JOIN bookmarks_bookmark USING (owner_id, page)",
                [list(column) for column in zip(*batch, strict=True)],
            )


def _saves(count: int, size: float, web: Web, rng: Random) -> list[tuple[int, Page | None]]:
    """Who saves what, with members by position. None stands for a page that nobody else has."""
    most_saved = web.new_page()
    saves: list[tuple[int, Page | None]] = [
        (at, most_saved) for at in rng.sample(range(1, count), round(MOST_SAVERS * size))
    ]
    savers = [0] * round(LARGEST_LIBRARY * size)
    keenness = [rng.lognormvariate(0, 1.4) for _ in range(1, count)]
    rest = round(BOOKMARKS * size) - len(savers) - len(saves)
    savers += rng.choices(range(1, count), keenness, k=rest)
    known = round(KNOWN_PAGES * size)
    fame = list(accumulate(1 / (rank + 10) for rank in range(known)))
    ranks = rng.choices(range(known), cum_weights=fame, k=len(savers))
    taken: set[tuple[int, int]] = set()
    for at, rank in zip(savers, ranks, strict=True):
        luck = rng.random()
        if luck < 0.25:
            # Each circle has favourites of its own.
            rank = (rank + (1 + at // CIRCLE) * 499) % known
        is_known = luck < 0.5 and (at, rank) not in taken
        if is_known:
            taken.add((at, rank))
        saves.append((at, web.known_page(rank) if is_known else None))
    rng.shuffle(saves)
    return saves


def _bookmarks(
    members: list[tuple[int, str]],
    size: float,
    rng: Random,
    with_text: float,
    texts: list[tuple[int, int, str]],
) -> Iterator[tuple[object, ...]]:
    web = Web(size, rng)
    habits = [web.tags.draw(6) for _ in members]
    saves = _saves(len(members), size, web, rng)
    first_day, step = timezone.now() - SPAN, SPAN / len(saves)
    for number, (at, known) in enumerate(saves):
        (owner, visibility), page = members[at], known or web.new_page()
        tags = page.tags[: rng.randint(0, 2) + rng.randint(0, 3)]
        if rng.random() < 0.5:
            tags.append(rng.choice(habits[at]))
        if number % (BOOKMARKS // TAGS) == 0:
            # So that the rarest tags are all in use.
            tags.append(web.tags.words[number * TAGS // BOOKMARKS % len(web.tags.words)])
        tags = list(dict.fromkeys(tags))
        description = " ".join(web.words.draw(rng.randint(6, 30))) if rng.random() < 0.3 else ""
        text = " ".join(web.words.draw(400)) if rng.random() < with_text else ""
        if text:
            texts.append((owner, page.key, text))
        unread, archived, added = rng.random() < 0.1, rng.random() < 0.03, first_day + step * number
        terms = index_terms(
            owner=owner,
            archived=archived,
            url=page.url,
            title=page.title,
            description=description,
            tags=tags,
            notes="",
            page_text=text,
        )
        yield (
            *(owner, page.key, "private" if rng.random() < 0.05 else visibility, unread, archived),
            *(False, False, 1, added, added, " ".join(tags), page.url, page.title, description, ""),
            stored_terms(terms, "postgresql"),
        )


@contextmanager
def without_indexes(*tables: str) -> Iterator[None]:
    """Foreign keys go too. Primary keys stay."""
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
                format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s',
                    conrelid::regclass, conname, pg_get_constraintdef(oid))
            FROM pg_constraint
            WHERE conrelid = ANY(%(tables)s::regclass[]) AND contype IN ('u', 'f')
            UNION ALL
            SELECT format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid)
            FROM pg_index WHERE indrelid = ANY(%(tables)s::regclass[]) AND NOT indisunique""",
            {"tables": list(tables)},
        )
        steps = cursor.fetchall()
        for drop, _ in steps:
            cursor.execute(drop)
        yield
        cursor.execute("SET LOCAL maintenance_work_mem = '1GB'")
        for _, restore in steps:
            cursor.execute(restore)
