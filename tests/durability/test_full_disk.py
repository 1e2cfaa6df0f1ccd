import errno

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client


@pytest.fixture
def fill_disk(transactional_db):
    """Makes the database itself report a full disk."""
    if connection.vendor == "sqlite":
        fill, empty = "PRAGMA max_page_count = 1", "PRAGMA max_page_count = 1000000000"
    else:
        fill = (
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE disk_full; END';"
            " CREATE TRIGGER no_room BEFORE INSERT ON bookmarks_tag EXECUTE FUNCTION no_room()"
        )
        empty = "DROP FUNCTION no_room CASCADE"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
        yield lambda: cursor.execute(fill)
        cursor.execute(empty)


def test_a_save_to_a_full_disk_says_so_and_leaves_nothing_half_done(fill_disk, api, owner, save):
    save(owner, "kept")
    client = api(owner)
    fill_disk()
    reply = client.post(
        "/api/bookmarks/",
        {"url": "https://a.example", "notes": "x " * 40_000, "tag_names": ["new"]},
    )
    assert (reply.status_code, "disk is full" in reply.json()["detail"]) == (507, True)
    assert client.get("/api/bookmarks/").json()["count"] == 1


def test_an_upload_to_a_full_disk_says_so(owner, settings, monkeypatch):
    def no_room(*args, **kwargs):
        raise OSError(errno.ENOSPC, "No space left on device")

    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    client.force_login(owner)
    client.get("/import/")
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    monkeypatch.setattr("django.core.files.temp.NamedTemporaryFile", no_room)
    reply = client.post(
        "/import/",
        {
            "file": SimpleUploadedFile("a.html", b"x"),
            "csrfmiddlewaretoken": client.cookies["csrftoken"].value,
        },
    )
    assert (reply.status_code, "disk is full" in reply.text) == (507, True)
