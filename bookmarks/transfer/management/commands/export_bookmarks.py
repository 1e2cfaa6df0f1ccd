import sys
from argparse import ArgumentParser
from typing import Any

from bookmarks.core.formats.writing import WRITERS
from bookmarks.transfer.exporting import export_library
from common.commands import SiteCommand
from people.accounts import member_named


class Command(SiteCommand):
    help = "Write a member's whole library to standard output."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--user", metavar="NAME", required=True)
        parser.add_argument("--format", choices=list(WRITERS), default="html")

    def handle(self, *, user: str, format: str, **options: Any) -> None:
        # Bytes, as the file is UTF-8 whatever the terminal's encoding.
        output = (options.get("stdout") or sys.stdout).buffer
        output.writelines(export_library(owner=member_named(user), kind=format))
        output.flush()
