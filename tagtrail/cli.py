import gc
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from tagtrail import __version__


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
    execute_from_command_line(["tagtrail", *sys.argv[1:]])
