"""A whole site as one ZIP file: its tables, its files and its secret key."""

import io
import os
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from bookmarks.reindexing import reindex_all
from bookmarks.search.schema import FTS_TABLE
from common.errors import Refused
from people.models import User
from tagtrail.backups import tables

MANIFEST = "tagtrail.json"


def back_up(path: Path) -> None:
    # Made beside its place and moved there whole, readable by its owner alone.
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch) / "backup"
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                _write(archive)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def _write(archive: zipfile.ZipFile) -> None:
    with tables.snapshot():
        manifest = {
            "version": settings.VERSION,
            "database": connection.vendor,
            "migrations": sorted(MigrationRecorder(connection).applied_migrations()),
            "last_ids": tables.last_ids(),
        }
        archive.writestr(MANIFEST, orjson.dumps(manifest))
        archive.writestr("secret_key", settings.SECRET_KEY)
        for file in sorted(settings.MEDIA_ROOT.rglob("*")):
            with suppress(FileNotFoundError):  # Its job has finished with it meanwhile.
                archive.write(file, f"files/{file.relative_to(settings.MEDIA_ROOT)}")
        for table, model in tables.models_by_table(apps).items():
            member = archive.open(f"tables/{table}.jsonl", "w", force_zip64=True)
            with io.BufferedWriter(member, 2**20) as rows:
                tables.dump(model, rows)


def restore(path: Path, say: Callable[[str], None]) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            if archive.testzip() or MANIFEST not in archive.namelist():
                raise zipfile.BadZipFile
            _restore(archive, orjson.loads(archive.read(MANIFEST)), say)
    except (zipfile.BadZipFile, zlib.error):
        raise Refused(f"{path} is not a Tagtrail backup, or is damaged. Nothing changed.") from None


def _restore(
    archive: zipfile.ZipFile, manifest: dict[str, Any], say: Callable[[str], None]
) -> None:
    executor = MigrationExecutor(connection)
    migrations = [(app, name) for app, name in manifest["migrations"]]
    known = executor.loader.disk_migrations
    if not all(key in known or key in executor.loader.applied_migrations for key in migrations):
        raise Refused(f"This backup is from Tagtrail {manifest['version']}. Upgrade, then restore.")
    if User.objects.exists():
        copy = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"
        back_up(copy)
        say(f"The site as it was is in {copy}")

    unwanted = _restore_files(archive)
    targets = [key for key in migrations if key in executor.loader.graph.nodes]
    if set(migrations) != set(executor.loader.applied_migrations):
        _start_over_at(targets)
    models = tables.models_by_table(executor.loader.project_state(targets).apps)
    same_database = manifest["database"] == connection.vendor
    with transaction.atomic():
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(models)))
        for table, model in models.items():
            with io.BufferedReader(archive.open(f"tables/{table}.jsonl"), 2**20) as rows:  # type: ignore[type-var]
                tables.load(model, rows, with_terms=same_database)
            if last := manifest["last_ids"].get(table):
                tables.set_last_id(table, last)
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    if not same_database:
        say("Building the search index.")
        reindex_all()

    for file in unwanted:
        file.unlink(missing_ok=True)
    # Last, as a running `serve` restarts when this file changes.
    draft = settings.SECRET_KEY_FILE.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_bytes(archive.read("secret_key"))
    draft.replace(settings.SECRET_KEY_FILE)


def _restore_files(archive: zipfile.ZipFile) -> set[Path]:
    """Before the rows, whose jobs a running worker takes at once. Returns the files left over."""
    names = [name for name in archive.namelist() if name.startswith("files/")]
    archive.extractall(settings.DATA_DIR, names)
    present = {path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()}
    return present - {settings.DATA_DIR / name for name in names}


def _start_over_at(targets: list[tuple[str, str]]) -> None:
    """An older backup is loaded into the tables of its day, and migrated from there."""
    ours = [FTS_TABLE, *tables.models_by_table(apps), MigrationRecorder.Migration._meta.db_table]
    with connection.schema_editor() as editor:
        for table in ours:
            cascade = " CASCADE" if connection.vendor == "postgresql" else ""
            editor.execute(f"DROP TABLE IF EXISTS {editor.quote_name(table)}{cascade}")
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    order = dict.fromkeys(key for target in targets for key in graph.forwards_plan(target))
    executor.migrate(targets, plan=[(graph.nodes[key], False) for key in order])
