from django.core.management import get_commands, load_command_class

from common.commands import SiteCommand
from tagtrail import cli


def test_help_describes_each_of_our_commands_and_none_of_djangos():
    ours = {
        name: command.help
        for name, app in get_commands().items()
        if not app.startswith("django")
        and isinstance(command := load_command_class(app, name), SiteCommand)
    }
    lines = [line for line in cli.usage().splitlines() if line.startswith("  ")]
    assert dict(line.split(maxsplit=1) for line in lines) == ours
