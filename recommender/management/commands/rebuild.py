import time
from typing import Any

from common.commands import SiteCommand
from common.errors import Refused
from common.worker import run_until_done
from recommender.models import Generation
from recommender.tasks import rebuild_step, start_rebuild


class Command(SiteCommand):
    help = "Recompute all suggestions now. Running workers share the work."

    def handle(self, *args: Any, **options: Any) -> None:
        started = time.monotonic()
        self.stderr.write("Rebuilding.")
        start_rebuild()
        run_until_done(rebuild_step)
        if not (generation := Generation.objects.serving().first()):
            raise Refused("The rebuild was deleted before it finished.")
        self.stdout.write(
            f"Rebuilt suggestions for {generation.members:,} members from"
            f" {generation.bookmarks:,} public bookmarks in {time.monotonic() - started:.1f} s."
        )
