"""Inserts without model instances, which cost ten times what the database does."""

from collections.abc import Iterable, Sequence
from typing import Any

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
    """Values go to the driver as they are, times aside. `on_conflict` and `returning` are SQL."""
    quote = connection.ops.quote_name
    columns = [model._meta.get_field(name) for name in fields]
    names = ", ".join(quote(column.column) for column in columns)  # type: ignore[union-attr,arg-type]
    times = [at for at, column in enumerate(columns) if isinstance(column, models.DateTimeField)]
    adapt_time = connection.ops.adapt_datetimefield_value
    width = len(fields)
    placeholders = f"({', '.join(['%s'] * width)})"
    ending = (f" ON CONFLICT {on_conflict}" if on_conflict else "") + (
        f" RETURNING {returning}" if returning else ""
    )
    returned: list[tuple[Any, ...]] = []
    with connection.cursor() as cursor:
        for batch in batched(rows, MAX_PARAMETERS // width):
            values = [value for row in batch for value in row]
            for at in times:
                values[at::width] = map(adapt_time, values[at::width])
            cursor.execute(
                f"INSERT INTO {quote(model._meta.db_table)} ({names})"
                f" VALUES {', '.join([placeholders] * len(batch))}{ending}",
                values,
            )
            if returning:
                returned += cursor.fetchall()
    return returned
