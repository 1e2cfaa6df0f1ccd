import pytest
from django.db import connection

from bookmarks.search import postgresql

# Limits so low that a few rows take the ways of a large site.
_WAYS = {
    "few": {},
    "many and recent": {"FEW": 1, "RECENT": 20},
    "many and old": {"FEW": 2, "RECENT": 1},
    "sampled": {"SAMPLE_PERCENT": 100, "COMMON_IN_SAMPLE": 1, "RECENT": 20},
}


@pytest.fixture(autouse=True, params=_WAYS if connection.vendor == "postgresql" else ["few"])
def _each_way_of_searching(request, monkeypatch):
    for name, value in _WAYS[request.param].items():
        monkeypatch.setattr(postgresql, name, value)
