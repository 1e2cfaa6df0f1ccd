import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command

from common.commands import SiteCommand
from tagtrail.demo import community


class Command(SiteCommand):
    help = "Add a made-up community with its races, and print a login."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--remove", action="store_true", help="take the community away")

    def handle(self, *, remove: bool, **options: Any) -> None:
        if remove:
            self.stdout.write(f"Removed {community.remove()} made-up members.")
            return
        password = secrets.token_hex(8)
        member = community.add(password)
        call_command("rebuild", stdout=self.stderr, stderr=self.stderr)
        self.stdout.write(f"Username: {member.username}\nPassword: {password}")
