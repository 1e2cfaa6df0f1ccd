"""Every table's rows, in a form that either database can load."""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any

import orjson
from django.apps.registry import Apps
from django.db import connection
from django.db.models import BinaryField, Field, JSONField, Model

from bookmarks.search.schema import TermsField
from common.bulk import insert_rows

# JSON holds these as they are. Others go through their field's own conversions.
_PLAIN = ("CharField", "TextField", "BooleanField", "IntegerField", "AutoField", "ForeignKey")


def models_by_table(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return {it._meta.db_table: it for it in models if it._meta.managed and not it._meta.proxy}


def _fields(model: type[Model]) -> list[Field]:
    return [it for it in model._meta.local_concrete_fields if not it.generated]


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads see one moment, and hold up no writer; `atomic` would take SQLite's write lock."""
    isolation = "" if connection.vendor == "sqlite" else " ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{isolation}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def dump(model: type[Model], file: IO[bytes]) -> None:
    names = [field.attname for field in _fields(model)]
    file.write(orjson.dumps(names) + b"\n")
    for row in model._base_manager.order_by("pk").values_list(*names).iterator(500):
        file.write(orjson.dumps(row, default=_as_text) + b"\n")


def _as_text(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def load(model: type[Model], file: IO[bytes], *, with_terms: bool) -> None:
    by_name = {field.attname: field for field in _fields(model)}
    fields = [by_name[name] for name in orjson.loads(file.readline())]
    special = [
        (at, field)
        for at, field in enumerate(fields)
        if not field.get_internal_type().endswith(_PLAIN)
        or (isinstance(field, TermsField) and not with_terms)
    ]

    def row(line: bytes) -> list[Any]:
        values = orjson.loads(line)
        for at, field in special:
            values[at] = _for_database(field, values[at])
        return values

    while lines := file.readlines(2**22):
        insert_rows(model, [field.name for field in fields], map(row, lines))


def _for_database(field: Field, value: Any) -> Any:
    if isinstance(field, TermsField):
        return ""
    if value is None:
        return None
    if isinstance(field, JSONField):
        return json.dumps(value)
    if isinstance(field, BinaryField):
        raw = b64decode(value)
        return raw if connection.vendor == "sqlite" else f"\\x{raw.hex()}"
    value = field.to_python(value)
    return value if isinstance(value, datetime) else field.get_db_prep_save(value, connection)


def last_ids() -> dict[str, int]:
    """Ids that were used and deleted stay used: the bin gives a bookmark its old one back."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        else:
            cursor.execute(
                "SELECT table_name,"
                " pg_sequence_last_value(pg_get_serial_sequence(table_name, 'id'))"
                " FROM information_schema.columns WHERE table_schema = current_schema()"
                " AND column_name = 'id' AND is_identity = 'YES'"
            )
        return {table: last for table, last in cursor.fetchall() if last}


def set_last_id(table: str, last: int) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
