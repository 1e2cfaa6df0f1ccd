from typing import Any

from django.db import migrations

# SQLite has its own text index, and is quick enough without the others.
INDEXES = {
    "bookmark_terms": "USING gin (terms)",
    # GIN has no order, so the newest matches of a common term are found by walking this one.
    "bookmark_newest": "(date_added, id)",
    # For the API's other orders, and `modified_since`.
    "bookmark_title": "(owner_id, lower(left(title, 200)), id)",
    "bookmark_modified": "(owner_id, date_modified, id)",
}


def add_indexes(apps: Any, editor: Any) -> None:
    if editor.connection.vendor != "postgresql":
        return
    for name, definition in INDEXES.items():
        editor.execute(f"CREATE INDEX IF NOT EXISTS {name} ON bookmarks_bookmark {definition}")
    # In kB. The save that fills this list files all of it: half a second's work at the default.
    editor.execute("ALTER INDEX bookmark_terms SET (gin_pending_list_limit = 256)")


class Migration(migrations.Migration):
    dependencies = [("bookmarks", "0001_initial")]

    operations = [migrations.RunPython(add_indexes, migrations.RunPython.noop)]
