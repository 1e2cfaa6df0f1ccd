import pytest

from bookmarks.upkeep import batches, bulk


@pytest.fixture
def small_batches(monkeypatch):
    """Makes an edit of three bookmarks a large one."""
    monkeypatch.setattr(batches, "BATCH", 2)
    monkeypatch.setattr(bulk, "BATCH", 2)
