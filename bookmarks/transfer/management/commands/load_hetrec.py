from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from bookmarks.core.hetrec import HetRecError, read_hetrec
from bookmarks.transfer.hetrec import load_hetrec
from common.commands import SiteCommand
from common.errors import Refused


class Command(SiteCommand):
    help = "Load a HetRec folder as the public bookmarks of members u<id>."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", metavar="DIR", type=Path)

    def handle(self, *, folder: Path, **options: Any) -> None:
        try:
            data = read_hetrec(folder)
        except HetRecError as error:
            raise Refused(str(error)) from None
        if not data.posts:
            raise Refused("The data set holds no bookmarks.")
        self.stderr.write(f"Loading {len(data.posts)} bookmarks.")
        loaded = load_hetrec(data)
        self.stdout.write(
            f"Loaded {loaded.members} members, {loaded.friendships} friendships and "
            f"{loaded.added} bookmarks; {loaded.left_out} were already there or not links."
        )
