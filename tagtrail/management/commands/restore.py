from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from common.commands import SiteCommand
from tagtrail.backups.archive import restore


class Command(SiteCommand):
    help = "Replace this site with a backup, after saving what is here."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        restore(file, self.stderr.write)
        self.stdout.write(f"Restored from {file}.")
