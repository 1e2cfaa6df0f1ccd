import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tagtrail.settings")
application = get_wsgi_application()
# Import every view now, so that the first visitor does not wait for it.
get_resolver().reverse_dict  # noqa: B018
# What is loaded by now lives for good, and scanning it for cycles would pause requests.
gc.freeze()
