import os
import signal
import socket
import sqlite3
from contextlib import closing

import pytest
import requests

from tests.support.running_site import new_site, running_site, wait_until


@pytest.mark.slow
def test_serve_offers_an_admin_link_restarts_its_children_and_stops_cleanly(tmp_path):
    with running_site(tmp_path) as site:
        wait_until(lambda: "admin account" in site.log.read_text())
        [link] = [word for word in site.log.read_text().split() if word.startswith(f"{site.url}/")]
        assert requests.get(link).ok
        assert requests.get(f"{site.url}/health").json()["status"] == "healthy"

        group = site.process.pid
        first = {pid for pid, _, _ in site.processes()} - {group}
        children = [pid for pid, parent, _ in site.processes() if parent == group]
        assert len(children) == 3
        for pid in children:
            os.kill(pid, signal.SIGKILL)
        wait_until(lambda: not first & {pid for pid, _, _ in site.processes()})
        swept = tmp_path / "data" / "swept"
        swept.unlink(missing_ok=True)
        wait_until(lambda: site.is_up() and swept.exists(), seconds=120)

        site.process.terminate()
        assert site.process.wait(60) == 0
        wait_until(lambda: not site.processes(), seconds=10)
        assert "Traceback" not in site.log.read_text()


def test_a_busy_port_is_explained(tmp_path):
    with new_site(tmp_path) as site, socket.create_server(("127.0.0.1", site.port)):
        done = site.command("serve", "--port", site.port, check=False)
    assert done.returncode == 1
    assert f"Cannot listen on 127.0.0.1, port {site.port}" in done.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TAGTRAIL_SIGNUP", "sometimes"),
        ("TAGTRAIL_BASE_URL", "example.org"),
        ("TAGTRAIL_API_RATE", "fast"),
        ("DATABASE_URL", "mysql://x"),
    ],
)
def test_a_wrong_setting_is_named_in_one_sentence(tmp_path, name, value):
    with new_site(tmp_path, **{name: value}) as site:
        done = site.command("serve", check=False)
    assert done.returncode == 1
    assert name in done.stderr
    assert done.stderr.count("\n") == 1


def test_a_damaged_database_is_named_in_one_sentence(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/tagtrail.sqlite3").write_text("damaged " * 100)
    with new_site(tmp_path, DATABASE_URL="") as site:
        done = site.command("serve", check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "not a database" in done.stderr


def test_sqlite_is_copied_before_it_is_migrated(tmp_path):
    with new_site(tmp_path, DATABASE_URL="") as site:
        site.command("migrate", "people")
        site.python("User.objects.create(username='olive')")
        site.start()
    [copy] = (tmp_path / "data").glob("before-upgrade-*.sqlite3")
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT username FROM people_user").fetchall() == [("olive",)]
        assert not database.execute(
            "SELECT 1 FROM django_migrations WHERE app = 'races'"
        ).fetchall()


def test_the_admin_link_works_as_soon_as_it_is_printed(tmp_path):
    with new_site(tmp_path) as site:
        site.is_up = lambda: "admin account" in site.log.read_text()
        site.start()
        link = site.log.read_text().partition("admin account: ")[2].split()[0]
        assert requests.get(link, timeout=120).ok
