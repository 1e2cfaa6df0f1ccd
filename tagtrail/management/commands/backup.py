from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from common.commands import SiteCommand
from common.errors import Refused
from tagtrail.backups.archive import back_up


class Command(SiteCommand):
    help = "Write the whole site to one file, secret key included."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if not file.parent.is_dir() or (file.exists() and not file.is_file()):
            raise Refused(f"{file} must name an ordinary file in a folder that exists.")
        back_up(file)
        self.stdout.write(f"Backed up to {file} ({file.stat().st_size / 2**20:.1f} MB).")
