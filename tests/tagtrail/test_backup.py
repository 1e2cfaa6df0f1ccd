import json
import os
import zipfile
from contextlib import suppress

import pytest
import requests

from tests.support.running_site import Api, new_site, wait_until


def contents(backup):
    with zipfile.ZipFile(backup) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Always on SQLite, so that the run on PostgreSQL tests the move from one to the other."""
    with new_site(tmp_path_factory.mktemp("original"), DATABASE_URL="") as site:
        site.command("demo")
        site.key = site.command("token", "robin").stdout.split()[1]
        (site.folder / "data/files/imports").mkdir(parents=True, exist_ok=True)
        (site.folder / "data/files/imports/waiting").write_text("upload")
        site.backup = site.folder / "backup.zip"
        site.command("backup", site.backup)
        yield site


def test_restore_gives_back_the_same_site(original, tmp_path):
    with new_site(tmp_path) as site:
        site.command("restore", original.backup)
        site.command("backup", tmp_path / "again.zip")
        site.assert_all_adds_up()
    before, after = contents(original.backup), contents(tmp_path / "again.zip")
    assert before["files/imports/waiting"] == b"upload"
    assert original.backup.stat().st_mode & 0o077 == 0
    differing = {name for name in before | after if before.get(name) != after.get(name)}
    if os.environ.get("DATABASE_URL"):
        # These name the database, or hold the search index and the revision that rebuilt it.
        differing -= {
            "tagtrail.json",
            "tables/bookmarks_bookmark.jsonl",
            "tables/bookmarks_library.jsonl",
        }
    assert {name for name in differing if _rows(before[name]) != _rows(after[name])} == set()


def _rows(content):
    return [json.loads(line) for line in content.splitlines()]


@pytest.mark.slow
def test_restore_beside_a_running_site_keeps_a_copy_of_it(original, tmp_path):
    with new_site(tmp_path) as site:
        site.start()
        site.add_members("olive")
        site.command("restore", original.backup)
        [kept] = (tmp_path / "data").glob("before-restore-*.zip")
        assert b"olive" in contents(kept)["tables/people_user.jsonl"]
        robin = Api(site.url, original.key)

        def saves():
            with suppress(requests.ConnectionError):
                return robin.post("/api/bookmarks/", json={"url": "https://new.example"}).ok

        wait_until(saves, seconds=120)
        site.kill()
        site.assert_all_adds_up()


def test_uploads_are_back_before_the_imports_that_wait_for_them(original, tmp_path):
    uploads = tmp_path / "data/files/imports"
    uploads.mkdir(parents=True)
    (uploads / "earlier").touch()
    with new_site(tmp_path) as site:
        site.python(
            "from pathlib import Path; from tagtrail.backups import archive, tables\n"
            "from common.commands import migrate; migrate(print)\n"
            "load = tables.load\n"
            "def load_if_there(*arguments, **options):\n"
            f"    assert Path('{uploads}/waiting').exists()\n"
            "    load(*arguments, **options)\n"
            "tables.load = load_if_there\n"
            f"archive.restore(Path('{original.backup}'), print)"
        )
    assert [path.name for path in uploads.iterdir()] == ["waiting"]


def test_a_damaged_backup_changes_nothing(original, tmp_path):
    damaged = bytearray(original.backup.read_bytes())
    damaged[len(damaged) // 2 : len(damaged) // 2 + 400] = bytes(400)
    (tmp_path / "damaged.zip").write_bytes(damaged)
    done = original.command("restore", tmp_path / "damaged.zip", check=False)
    assert (done.returncode, "is damaged" in done.stderr) == (1, True)
    assert original.query("SELECT count(*) FROM people_user") == [(24,)]


def with_manifest(backup, path, change):
    files = contents(backup)
    manifest = json.loads(files["tagtrail.json"])
    files["tagtrail.json"] = json.dumps(manifest | {"migrations": change(manifest["migrations"])})
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_an_earlier_backup_is_migrated_and_a_later_one_refused(original, tmp_path):
    earlier = with_manifest(
        original.backup,
        tmp_path / "earlier.zip",
        lambda all: [it for it in all if it[0] != "sharing"],
    )
    later = with_manifest(
        original.backup, tmp_path / "later.zip", lambda all: [*all, ["bookmarks", "9999_later"]]
    )
    with new_site(tmp_path) as site:
        site.command("restore", earlier)
        assert "Upgrade" in site.command("restore", later, check=False).stderr
        assert site.query("SELECT count(*) FROM people_user") == [(24,)]
        assert site.query("SELECT count(*) FROM sharing_comment") == [(0,)]
        site.assert_all_adds_up()
