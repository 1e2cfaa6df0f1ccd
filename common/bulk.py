"""Inserts without model instances, which cost ten times what the database does."""

from collections.abc import Iterable, Sequence
from datetime import UTC
from typing import Any

import orjson
from django.db import connection, models

from common.core.batches import batched

MAX_PARAMETERS = 30_000


def insert_rows(
    model: type[models.Model],
    fields: Sequence[str],
    rows: Iterable[Sequence[Any]],
    *,
    on_conflict: str = "",
    returning: str = "",
) -> list[tuple[Any, ...]]:
    """Values are text, numbers, booleans, times or None. `on_conflict` and `returning` are SQL."""
    quote = connection.ops.quote_name
    columns = [model._meta.get_field(name) for name in fields]
    names = ", ".join(quote(column.column) for column in columns)  # type: ignore[union-attr,arg-type]
    ending = (f" ON CONFLICT {on_conflict}" if on_conflict else "") + (
        f" RETURNING {returning}" if returning else ""
    )
    as_source = _as_json if connection.vendor == "postgresql" else _as_values
    returned: list[tuple[Any, ...]] = []
    with connection.cursor() as cursor:
        for batch in batched(rows, MAX_PARAMETERS // len(fields)):
            source, values = as_source(columns, batch)
            cursor.execute(
                f"INSERT INTO {quote(model._meta.db_table)} ({names}) {source}{ending}", values
            )
            if returning:
                returned += cursor.fetchall()
    return returned


def _as_values(columns: list[Any], rows: list[Sequence[Any]]) -> tuple[str, list[Any]]:
    width = len(columns)
    values = [value for row in rows for value in row]
    for at, column in enumerate(columns):
        if isinstance(column, models.DateTimeField):
            # The text that Django stores, at a quarter of the cost of its adapter.
            values[at::width] = [
                time and time.astimezone(UTC).isoformat(" ")[:-6] for time in values[at::width]
            ]
    placeholders = f"({', '.join(['%s'] * width)})"
    return f"VALUES {', '.join([placeholders] * len(rows))}", values


def _as_json(columns: list[Any], rows: list[Sequence[Any]]) -> tuple[str, list[Any]]:
    """One parameter, as psycopg finds each placeholder in Python."""
    # Without its length, as a cast would cut what an insert refuses.
    types = [column.db_type(connection).partition("(")[0] for column in columns]
    casts = ", ".join(f"(row->>{at})::{name}" for at, name in enumerate(types))
    packed = orjson.dumps(rows, default=list, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    return f"SELECT {casts} FROM jsonb_array_elements(%s::jsonb) AS rows(row)", [packed]
