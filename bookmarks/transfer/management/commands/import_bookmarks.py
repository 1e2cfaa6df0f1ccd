from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from bookmarks.transfer.models import Import, ImportState
from bookmarks.transfer.services import start_import
from bookmarks.transfer.tasks import advance
from common.commands import SiteCommand
from common.errors import Refused
from common.worker import run_until_done
from people.accounts import member_named


class Command(SiteCommand):
    help = "Import a file of bookmarks in any known format, and report."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--user", metavar="NAME", required=True, help="whose library it joins")
        parser.add_argument(
            "--keep-visibility",
            action="store_true",
            help="share what the file marks as shared; without this, all is private",
        )

    def handle(self, *, file: Path, user: str, keep_visibility: bool, **options: Any) -> None:
        with file.open("rb") as opened:
            source = start_import(
                owner=member_named(user),
                file=opened,
                name=file.name,
                keep_visibility=keep_visibility,
            )
        self._say(f"Importing {source.file_name}.", error=True)
        run_until_done(advance, key=source.pk)
        source.refresh_from_db()
        for remark in source.remarks.order_by("position", "pk").iterator():
            name = " ".join(filter(None, [remark.title and f"“{remark.title}”", remark.url]))
            self._say(f"Entry {remark.position} {remark.outcome}: {name}: {remark.reason}")
        if source.state != ImportState.DONE:
            raise Refused(source.error or "The import was cancelled.")
        self._say(_summary(source))

    def _say(self, line: str, *, error: bool = False) -> None:
        """A file's text must neither steer the terminal nor fail on its encoding."""
        stream = self.stderr if error else self.stdout
        encoding = getattr(stream, "encoding", None) or "utf-8"
        shown = "".join(character for character in line if character.isprintable())
        stream.write(shown.encode(encoding, "backslashreplace").decode(encoding))


def _summary(source: Import) -> str:
    return (
        f"Read {source.entries} {'entry' if source.entries == 1 else 'entries'} ({source.format}): "
        f"{source.added} added, {source.updated} updated, {source.unchanged} already saved, "
        f"{source.repeated} repeated in the file, {source.skipped} skipped."
    )
