from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from common.commands import SiteCommand
from common.errors import Refused
from people.accounts import member_named
from people.tokens import create_token


class Command(SiteCommand):
    help = "Make an API token for each member, and print NAME<tab>TOKEN."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="+", metavar="NAME")
        parser.add_argument("--create", action="store_true", help="make members that are missing")

    def handle(self, *, names: list[str], create: bool, **options: Any) -> None:
        lines = []
        with transaction.atomic():
            for name in names:
                user = member_named(name, create=create)
                if not user.is_active:
                    raise Refused(f"{user} is suspended.")
                lines.append(f"{name}\t{create_token(user=user, name='Command line')}")
        self.stdout.write("\n".join(lines))
