import io

import pytest

from bookmarks.transfer import staging
from bookmarks.transfer.services import start_import, undo_import
from bookmarks.transfer.tasks import advance
from common.worker import run_until_done


@pytest.fixture(autouse=True)
def _own_uploads_folder(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(staging, "BATCH_SIZE", 3)


@pytest.fixture
def start(owner):
    def start(content, *, user=owner, keep_visibility=False):
        file = io.BytesIO(content.encode() if isinstance(content, str) else content)
        return start_import(owner=user, file=file, name="file", keep_visibility=keep_visibility)

    return start


@pytest.fixture
def finish(db):
    def finish(source):
        run_until_done(advance, key=source.pk)
        source.refresh_from_db()
        return source

    return finish


@pytest.fixture
def imported(start, finish):
    """Imports a file's content, by default for `owner`, and returns the finished import."""
    return lambda content, **options: finish(start(content, **options))


@pytest.fixture
def undo(finish):
    return lambda source: finish(undo_import(owner=source.owner, pk=source.pk))


@pytest.fixture
def library(owner):
    """All that a member would call their library, newest first."""

    def library(user=owner):
        return list(
            user.bookmarks.order_by("-date_added", "url").values(
                *("url", "title", "description", "notes", "tags", "visibility"),
                *("unread", "is_archived", "date_added", "date_modified"),
            )
        )

    return library
