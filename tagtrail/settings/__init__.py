"""Django's settings, by topic. docs/operating.md lists the environment variables."""

from tagtrail.settings.accounts import *  # noqa: F403
from tagtrail.settings.api import *  # noqa: F403
from tagtrail.settings.services import *  # noqa: F403
from tagtrail.settings.site import *  # noqa: F403
from tagtrail.settings.web import *  # noqa: F403
