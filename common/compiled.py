"""Queries whose SQL is built once.

For the few questions that are asked all the time, the ORM takes several times longer to word them
than the database takes to answer.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import BigIntegerField, Model, QuerySet
from django.db.models.expressions import RawSQL


def spelt_out(ids: Iterable[int]) -> RawSQL:
    """For `__in`, at a fraction of the cost of hundreds of parameters."""
    return RawSQL(", ".join([f"{pk:d}" for pk in ids]) or "-1", [])


def save_fields(row: Model, names: Sequence[str]) -> None:
    """As `save(update_fields=names)`, for a row that is locked, of a model with no hooks."""
    quote, meta = connection.ops.quote_name, row._meta
    fields: list[Any] = [meta.get_field(name) for name in names]
    columns = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {quote(meta.db_table)} SET {columns} WHERE id = %s", [*values, row.pk]
        )


class Compiled:
    """`build` takes ids, and returns a lazy queryset that depends on nothing else."""

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self.build = build
        self.stand_ins = [BigIntegerField.MAX_BIGINT - n for n in range(build.__code__.co_argcount)]

    @cached_property
    def _statement(self) -> tuple[Any, str, tuple[Any, ...]]:
        rows = self.build(*self.stand_ins)
        return rows.model, *rows.query.sql_with_params()

    def _parameters(self, ids: tuple[int, ...]) -> list[Any]:
        # An id from an address may be too large for the database, and then it matches nothing.
        fitting = [pk if pk <= BigIntegerField.MAX_BIGINT else 0 for pk in ids]
        real = dict(zip(self.stand_ins, fitting, strict=True))
        return [real.get(value, value) for value in self._statement[2]]

    def subquery(self, *ids: int) -> RawSQL:
        return RawSQL(self._statement[1], self._parameters(ids))

    def first(self, *ids: int) -> Any:
        model, sql, _ = self._statement
        return next(iter(model.objects.raw(sql, self._parameters(ids))), None)

    def column(self, *ids: int) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(self._statement[1], self._parameters(ids))
            return [row[0] for row in cursor.fetchall()]
