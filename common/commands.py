"""What every Tagtrail command shares."""

import fcntl
import os
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from common.errors import as_refusal


class SiteCommand(BaseCommand):
    """Works on a new data folder, and fails with a sentence."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--verbosity",
        "--version",
    }
    needs_database = True

    def execute(self, *args: Any, **options: Any) -> Any:
        self.stderr.style_func = None  # Progress goes there too, and is no error.
        try:
            if self.needs_database:
                migrate(self.stderr.write)
            return super().execute(*args, **options)
        except BrokenPipeError:
            # The reader, such as `head`, has seen enough.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        except Exception as error:
            if refused := as_refusal(error):
                raise CommandError(refused) from error
            if isinstance(error, DatabaseError):
                raise CommandError(f"The database cannot be used: {error}") from error
            if isinstance(error, OSError):
                cause = error.strerror or error
                raise CommandError(f"{error.filename or 'Failed'}: {cause}.") from error
            raise


def migrate(say: Callable[[str], None]) -> None:
    with (settings.DATA_DIR / "migrate.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            copy = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
            with closing(sqlite3.connect(copy)) as target:
                connection.connection.backup(target)
            say(f"The database was copied to {copy}")
        say("Preparing the database.")
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
