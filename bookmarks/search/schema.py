"""The full-text index on each database.

A write only sets `Bookmark.terms`. PostgreSQL indexes that column with GIN. On SQLite, triggers
copy it into an FTS5 table.
"""

from collections.abc import Sequence
from typing import Any

from django.db import connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from bookmarks.core.terms import TOKEN_CHARACTERS

FTS_TABLE = "bookmarks_fts"
# An FTS row's id is the second that the bookmark was added, followed by the bookmark's id.
# So the index gives the newest matches first without reading the rest.
ID_BITS = 30
ID_MASK = 2**ID_BITS - 1


class TermsField(models.TextField):
    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return "tsvector" if connection.vendor == "postgresql" else "text"


def stored_terms(terms: Sequence[str], vendor: str) -> str:
    if vendor == "sqlite":
        return " ".join(terms)
    # PostgreSQL gathers the positions of a repeated term itself.
    return " ".join([f"'{term}':{position}" for position, term in enumerate(terms, 1)])


def _row_id(row: str) -> str:
    return f"(strftime('%s', substr({row}.date_added, 1, 19)) << {ID_BITS}) | {row}.id"


_ADD = f"INSERT INTO {FTS_TABLE}(rowid, terms) VALUES ({_row_id('new')}, new.terms);"
_REMOVE = (
    f"INSERT INTO {FTS_TABLE}({FTS_TABLE}, rowid, terms)"
    f" VALUES ('delete', {_row_id('old')}, old.terms);"
)
_TRIGGERS = {
    "bookmarks_fts_add": f"AFTER INSERT ON bookmarks_bookmark BEGIN {_ADD} END",
    "bookmarks_fts_remove": f"AFTER DELETE ON bookmarks_bookmark BEGIN {_REMOVE} END",
    "bookmarks_fts_change": "AFTER UPDATE OF terms, date_added ON bookmarks_bookmark"
    " WHEN old.terms != new.terms OR old.date_added != new.date_added"
    f" BEGIN {_REMOVE} {_ADD} END",
}


def ensure_index(*, using: str, **signal: Any) -> None:
    """Runs after every `migrate`, as Django drops SQLite's triggers when it rebuilds a table."""
    connection = connections[using]
    if connection.vendor != "sqlite":
        return
    if "bookmarks_bookmark" not in connection.introspection.table_names():
        return
    with transaction.atomic(using), connection.cursor() as cursor:
        cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        if {name for (name,) in cursor.fetchall()} >= _TRIGGERS.keys():
            return
        cursor.execute(f"DROP TABLE IF EXISTS {FTS_TABLE}")
        cursor.execute(
            f"CREATE VIRTUAL TABLE {FTS_TABLE} USING fts5(terms, content='', columnsize=0,"
            f" tokenize=\"ascii tokenchars '{TOKEN_CHARACTERS}'\")"
        )
        cursor.execute(
            f"INSERT INTO {FTS_TABLE}(rowid, terms)"
            f" SELECT {_row_id('b')}, terms FROM bookmarks_bookmark b ORDER BY 1"
        )
        for name, definition in _TRIGGERS.items():
            cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {definition}")
