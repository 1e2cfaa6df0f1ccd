from argparse import ArgumentParser
from typing import Any

from allauth.mfa.models import Authenticator

from common.commands import SiteCommand
from common.errors import Refused
from common.responses import absolute_url
from people.accounts import member_named, reset_path


class Command(SiteCommand):
    help = "Print a link with which a member can choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument(
            "--end-two-factor", action="store_true", help="for one who lost their codes too"
        )

    def handle(self, *, name: str, end_two_factor: bool, **options: Any) -> None:
        user = member_named(name)
        if not user.is_active:
            raise Refused(f"{user} is suspended.")
        if end_two_factor:
            Authenticator.objects.filter(user=user).delete()
        self.stdout.write(absolute_url(reset_path(user)))
