import gc
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

from tagtrail import __version__

COMMANDS = (
    "serve",
    "demo",
    "import_bookmarks",
    "export_bookmarks",
    "token",
    "reset_link",
    "backup",
    "restore",
    "rebuild",
    "load_hetrec",
    "evaluate",
)


def main() -> None:
    # At the default of 700, bulk work spends a twentieth of its time looking for cycles.
    gc.set_threshold(50_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tagtrail.settings")
    if sys.argv[1:] in (["--version"], ["version"]):
        print(__version__)
        return
    try:
        # Django would hide a wrong setting behind "Unknown command".
        import tagtrail.settings  # noqa: F401
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(f"Tagtrail cannot start: {error}")
    if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
        print(usage())
        return
    execute_from_command_line(["tagtrail", *sys.argv[1:]])


def usage() -> str:
    """Django's own list would bury our commands among forty others, and describe none."""
    django.setup()
    apps = get_commands()
    lines = [f"  {name:18}{load_command_class(apps[name], name).help}" for name in COMMANDS]
    return "\n".join(
        [
            "usage: tagtrail COMMAND [OPTIONS]\n",
            *lines,
            "\n`tagtrail COMMAND --help` lists a command's options.",
            "Django's commands work too: `tagtrail help --commands` lists them.",
        ]
    )
