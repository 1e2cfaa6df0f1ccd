"""A seeded, made-up site of 20,000 members and a million bookmarks, and benchmarks on it.

Each runs with the site's own environment variables, as it reads or fills the site's database.
"""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tagtrail.settings")
django.setup()
