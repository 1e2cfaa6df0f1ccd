"""The real settings, on a throw-away data folder and with fetching off."""

import atexit
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="tagtrail-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ.update(TAGTRAIL_DATA_DIR=_data_dir, TAGTRAIL_FETCH_PAGES="off")

from tagtrail.settings import *  # noqa: E402, F403
from tagtrail.settings import CACHES, CELERY_BROKER_TRANSPORT_OPTIONS, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads and locks behave as on a real site.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}
CACHES["default"]["KEY_PREFIX"] = _data_dir
CELERY_BROKER_TRANSPORT_OPTIONS["global_keyprefix"] = _data_dir
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Scanning the static files for each test client would take longer than most tests.
WHITENOISE_AUTOREFRESH = True
